/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Dunes drifting past a low sun",
  "CATEGORIES": ["Generator"],
  "INPUTS": [
    { "NAME": "sky", "TYPE": "color", "DEFAULT": [0.25, 0.27, 0.55, 1] },
    { "NAME": "glow", "TYPE": "color", "DEFAULT": [0.95, 0.6, 0.42, 1] },
    { "NAME": "sun", "TYPE": "point2D", "MIN": [0.15, 0.45], "MAX": [0.85, 0.85], "DEFAULT": [0.62, 0.62] },
    { "NAME": "sunSize", "TYPE": "float", "MIN": 0.02, "MAX": 0.2, "DEFAULT": 0.09 },
    { "NAME": "duneHeight", "TYPE": "float", "MIN": 0.2, "MAX": 2, "DEFAULT": 1 },
    { "NAME": "haze", "TYPE": "float", "MIN": 0, "MAX": 1, "DEFAULT": 0.5 },
    { "NAME": "drift", "TYPE": "float", "MIN": 0, "MAX": 1, "DEFAULT": 0.3 }
  ]
}*/

const int RIDGES = 5;

// The height of a ridge at x, and its slope.
vec2 ridge(float x, float seed) {
  float a = 2.3 * x + 5.1 * seed;
  float b = 4.9 * x + 2.7 * seed * seed;
  return vec2(sin(a) + 0.4 * sin(b), 2.3 * cos(a) + 1.96 * cos(b));
}

void main() {
  float aspect = RENDERSIZE.x / RENDERSIZE.y;
  vec2 p = isf_FragNormCoord * vec2(aspect, 1.0);
  vec2 toSun = sun * vec2(aspect, 1.0) - p;
  float edge = 1.5 / RENDERSIZE.y;

  vec3 light = mix(glow.rgb, vec3(1.0, 0.97, 0.88), 0.8);
  float halo = exp(-3.5 * max(length(toSun) - sunSize, 0.0));
  vec3 colour = mix(glow.rgb, sky.rgb, smoothstep(0.4, 1.05, p.y));
  colour = mix(colour, light, (0.2 + 0.4 * haze) * halo);
  colour = mix(colour, light, 1.0 - smoothstep(sunSize - edge, sunSize + edge, length(toSun)));

  for (int i = 0; i < RIDGES; i++) {
    float near = float(i) / float(RIDGES - 1);
    vec2 shape = ridge(p.x * (1.7 - near) + 0.15 * drift * TIME * (0.2 + near), float(i) + 1.0);
    float depth = 0.5 - 0.37 * near + duneHeight * (0.028 + 0.04 * near) * shape.x - p.y;
    vec3 sand = mix(0.8 * mix(glow.rgb, sky.rgb, 0.25), 0.25 * sky.rgb + 0.05 * glow.rgb, sqrt(near));
    float facing = 0.5 - 0.1 * shape.y * clamp(3.0 * toSun.x, -1.0, 1.0);
    sand += 0.3 * glow.rgb * facing * exp(-22.0 * max(depth, 0.0));
    sand = mix(sand, glow.rgb, haze * (1.0 - near) * (0.25 + 0.6 * smoothstep(0.0, 0.2, depth)));
    colour = mix(colour, sand, smoothstep(-edge, edge, depth));
  }
  gl_FragColor = vec4(colour, 1.0);
}
