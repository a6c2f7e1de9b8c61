//! Backgrounds that are light enough for black text.

use anstyle::RgbColor;

pub const WHITE: RgbColor = RgbColor(255, 255, 255);

/// A colour that is far from those of nearby indices.
pub fn category(index: usize) -> RgbColor {
    const GOLDEN_ANGLE: f64 = 137.5;
    let hue = (210.0 + index as f64 * GOLDEN_ANGLE) % 360.0;
    from_hsl(hue, 0.84)
}

/// White at 0, deepening to blue at `reach` and to red at `-reach`.
pub fn magnitude(offset: i64, reach: i64) -> RgbColor {
    let hue = if offset < 0 { 10.0 } else { 210.0 };
    from_hsl(hue, 1.0 - 0.3 * (offset as f64 / reach.max(1) as f64).abs())
}

/// Once round the colour wheel as `index` runs to `count`, with neighbours told apart by shade.
pub fn wheel(index: usize, count: usize) -> RgbColor {
    let hue = 360.0 * index as f64 / count as f64;
    from_hsl(hue, if index % 2 == 0 { 0.85 } else { 0.78 })
}

fn from_hsl(hue: f64, lightness: f64) -> RgbColor {
    const SATURATION: f64 = 0.85;
    let amplitude = SATURATION * lightness.min(1.0 - lightness);
    let channel = |phase: f64| {
        let sector = (phase + hue / 30.0) % 12.0;
        let ramp = (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0);
        (255.0 * (lightness - amplitude * ramp)).round() as u8
    };
    RgbColor(channel(0.0), channel(8.0), channel(4.0))
}
