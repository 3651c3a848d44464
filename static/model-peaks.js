// The terms of a model's peaks, for model.js. This is the twin of bo/peaks.c, whose header describes them.

export class Peaks {
  /**
   * @param {Record<string, number[]>} arrays of the model, which may have no peaks
   * @param {number} first where these terms begin among its weights
   */
  constructor({ start, peaks = [], crest = [] }, first) {
    const n = start.length;
    this.first = first;
    const [depth, softness, lift, shift] = crest;
    this.depth = depth;
    this.softness = softness;
    this.lift = lift;
    this.shift = shift;
    this.each = Array.from({ length: peaks.length / (1 + n + n * n) }, (_, k) => {
      const [height, ...rest] = peaks.slice(k * (1 + n + n * n), (k + 1) * (1 + n + n * n));
      const [offset, stretched] = [new Float64Array(n), new Float64Array(n)];
      return { height, centre: rest.slice(0, n), root: rest.slice(n), offset, stretched, level: 0, share: 0 };
    });
    this.rise = 0;
    this.features = new Float64Array(peaks.length && 1 + this.each.length * (1 + n));
  }

  /** Finds the features at z. @param {Float64Array} z */
  visit(z) {
    const { each, features, softness, depth } = this;
    if (!each.length) return;
    let top = -Infinity;
    for (const peak of each) {
      for (let i = 0; i < z.length; i++) peak.offset[i] = z[i] - peak.centre[i];
      peak.level = peak.height;
      for (let i = 0; i < z.length; i++)
        peak.level -= (peak.stretched[i] = rowTimes(peak.root, i, peak.offset)) ** 2;
      top = Math.max(top, peak.level);
    }
    let sum = 0;
    for (const peak of each) sum += peak.share = Math.exp((peak.level - top) / softness);
    this.rise = Math.exp((top + softness * Math.log(sum)) / depth);
    features[0] = depth * (this.rise - 1);
    let term = 1;
    for (const peak of each) {
      peak.share /= sum;
      features[term++] = this.lift * this.rise * peak.share;
      for (let i = 0; i < z.length; i++)
        features[term++] = this.shift * this.rise * peak.share * peak.offset[i];
    }
  }

  /**
   * The peaks' part of merit at the z last visited.
   * @param {Float64Array} weights @param {number} from where one member's weights begin
   */
  merit(weights, from) {
    let sum = 0;
    for (let k = 0; k < this.features.length; k++) sum += weights[from + this.first + k] * this.features[k];
    return sum;
  }

  /**
   * Adds the gradient of the first member's merit at the z last visited.
   * @param {Float64Array} weights @param {Float64Array} out
   */
  addGradient(weights, out) {
    const { each, features, first, rise } = this;
    const n = this.each[0]?.offset.length ?? 0;
    for (let i = 0; i < n; i++) {
      const own = each.map(({ root, stretched }) => -2 * rowTimes(root, i, stretched));
      const crest = each.reduce((sum, { share }, k) => sum + share * own[k], 0);
      out[i] += weights[first] * rise * crest;
      each.forEach(({ share }, k) => {
        const term = 1 + k * (1 + n);
        const growth = crest / this.depth + (own[k] - crest) / this.softness;
        for (let t = term; t <= term + n; t++) out[i] += weights[first + t] * features[t] * growth;
        out[i] += weights[first + term + 1 + i] * this.shift * rise * share;
      });
    }
  }
}

/** @param {number[]} square @param {number} row @param {Float64Array} vector */
function rowTimes(square, row, vector) {
  let sum = 0;
  for (let j = 0; j < vector.length; j++) sum += square[row * vector.length + j] * vector[j];
  return sum;
}
