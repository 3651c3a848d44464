/* The photo operator, in the scalar subset that GLSL ES 3.00 and C share: the page draws with it and
 * microtasks/image/ exports with it. Colours are sRGB-encoded, from 0 to 1. Every parameter spans -1 to 1
 * and changes nothing at 0.
 *
 * A pixel goes through photo_curve, one channel at a time, and then each channel through photo_saturate with
 * the photo_luma and photo_chroma of the curved pixel. Only the curve is costly, and it can be tabulated. */

struct PhotoLook {
    float brightness, contrast, saturation, red, green, blue;
    float exposure, temperature, tint, highlights, shadows, vibrance;
};

/* `channel` is 0 for red, 1 for green and 2 for blue. */
float photo_curve(PhotoLook look, int channel, float value)
{
    /* Exposure and white balance are gains on light, in stops; sRGB is close to a power of 1/2.2. */
    float balance = channel == 0   ? 0.5f * look.temperature + 0.15f * look.tint
                    : channel == 1 ? -0.25f * look.tint
                                   : -0.5f * look.temperature + 0.15f * look.tint;
    float v = clamp(value * exp2((2.0f * look.exposure + balance) / 2.2f), 0.0f, 1.0f);

    /* Both bumps are gentle enough for the curve to keep rising. */
    v += look.shadows * 0.9f * v * (1.0f - v) * (1.0f - v) * (1.0f - v);
    v += look.highlights * 0.9f * v * v * v * (1.0f - v);

    /* Brightness and colour balance scale the odds v : (1 - v), so black and white stay put. */
    float colour = channel == 0 ? look.red : channel == 1 ? look.green : look.blue;
    float odds = exp2(1.6f * look.brightness + 0.7f * colour);
    v = clamp(v * odds / (1.0f + v * (odds - 1.0f)), 0.0f, 1.0f);

    /* More contrast is an S-curve, which clips nothing; less fades toward middle grey. */
    return look.contrast > 0.0f ? v + look.contrast * v * (1.0f - v) * (2.0f * v - 1.0f)
                                : v + look.contrast * 0.45f * (v - 0.5f);
}

float photo_luma(float r, float g, float b)
{
    return 0.2126f * r + 0.7152f * g + 0.0722f * b;
}

float photo_chroma(float r, float g, float b)
{
    return max(r, max(g, b)) - min(r, min(g, b));
}

/* Vibrance is saturation that spares what is colourful already. */
float photo_saturate(PhotoLook look, float luma, float chroma, float value)
{
    float gain = (1.0f + look.saturation) * (1.0f + 0.8f * look.vibrance * (1.0f - chroma));
    return clamp(luma + gain * (value - luma), 0.0f, 1.0f);
}
