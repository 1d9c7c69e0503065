//! The ranges of the numbers in sounds, instruments and the mix. Inside them the synthesiser is stable.

use paperwick_api::audio::{Instrument, Layer, MOST_MODES, Mix, Mode, Sound, Source};
use paperwick_base::loader::Checker;

pub(super) const LEVEL: (f32, f32) = (-80.0, 24.0);
pub(super) const PAN: (f32, f32) = (-1.0, 1.0);
const SHARE: (f32, f32) = (0.0, 1.0);
const HZ: (f32, f32) = (20.0, 20_000.0);
const TIME: (f32, f32) = (0.0, 20_000.0);
const DECAY: (f32, f32) = (3.0, 20_000.0);
const INTERVAL: (f32, f32) = (-48.0, 48.0);
const DUCK: (f32, f32) = (0.0, 60.0);
/// Each start of each layer takes a voice.
const MOST_VOICES: usize = 24;

/// A field's path, its value and its range.
type Limit<'a> = (&'a str, f32, (f32, f32));

/// Checks fields that lie inside whatever `path` leads to.
fn check<'a>(checker: &mut Checker, path: &str, limits: impl IntoIterator<Item = Limit<'a>>) {
    for (field, value, (low, high)) in limits {
        if !(low..=high).contains(&value) {
            let cause = format_args!("{field} must be from {low} to {high}, but is {value}");
            checker.require(false, &format!("{path}{field}"), cause);
        }
    }
}

pub(super) fn mix(mix: &Mix, checker: &mut Checker) {
    let limits = [
        ("music", mix.music, LEVEL),
        ("effects", mix.effects, LEVEL),
        ("width", mix.width, SHARE),
        ("room.level", mix.room.level, LEVEL),
        ("room.decay", mix.room.decay, (100.0, 10_000.0)),
        ("room.damping", mix.room.damping, HZ),
        ("duck_recovery", mix.duck_recovery, (10.0, 5000.0)),
        ("paused_cutoff", mix.paused_cutoff, HZ),
        ("paused_level", mix.paused_level, (-80.0, 0.0)),
        ("ceiling", mix.ceiling, (-24.0, 0.0)),
    ];
    check(checker, "", limits);
}

pub(super) fn material(modes: &[Mode], checker: &mut Checker) {
    let cause = format_args!("a material has from 1 to {MOST_MODES} modes, but this has {}", modes.len());
    checker.require((1..=MOST_MODES).contains(&modes.len()), "", cause);
    for &Mode(ratio, level, fade) in modes {
        let limits = [
            ("a mode's ratio", ratio, (0.1, 64.0)),
            ("a mode's level", level, (-80.0, 12.0)),
            ("a mode's fade", fade, (1.0, 50.0)),
        ];
        check(checker, "", limits);
    }
}

pub(super) fn instrument(instrument: &Instrument, checker: &mut Checker) {
    check(checker, "", [("level", instrument.level, LEVEL), ("room", instrument.room, SHARE)]);
    layers(&instrument.layers, checker);
}

pub(super) fn sound(sound: &Sound, checker: &mut Checker) {
    let limits = [
        ("level", sound.level, LEVEL),
        ("room", sound.room, SHARE),
        ("vary", sound.vary, (0.0, 12.0)),
        ("gap", sound.gap, (1.0, 20_000.0)),
        ("copies", sound.copies.into(), (1.0, 8.0)),
        ("duck.music", sound.duck.music, DUCK),
        ("duck.crowd", sound.duck.crowd, DUCK),
        ("duck.hold", sound.duck.hold, TIME),
    ];
    check(checker, "", limits);
    layers(&sound.layers, checker);
}

fn layers(layers: &[Layer], checker: &mut Checker) {
    let voices: usize = layers.iter().map(|layer| layer.at.len().max(1)).sum();
    let cause = format_args!("these layers start {voices} voices, and the most is {MOST_VOICES}");
    checker.require(voices <= MOST_VOICES, "layers", cause);
    let mut path = String::from("layers.");
    for layer in layers {
        // A layer opens with its source, so counting those finds this one.
        path += "source.";
        check(checker, &path, layer_limits(layer));
        if let Some(filter) = &layer.filter {
            let is_sweep = (1..=3).contains(&filter.cutoffs_and_resonance().0.len());
            checker.require(is_sweep, &format!("{path}filter"), "a filter has one, two or three cutoffs");
        }
    }
}

fn layer_limits(layer: &Layer) -> Vec<Limit<'static>> {
    let (attack, hold, decay) = layer.envelope;
    let mut limits = vec![
        ("level", layer.level, LEVEL),
        ("ratio", layer.ratio, (0.125, 32.0)),
        ("bend", layer.bend.0, INTERVAL),
        ("bend", layer.bend.1, TIME),
        ("glide", layer.glide, INTERVAL),
        ("vibrato", layer.vibrato.0, (0.0, 100.0)),
        ("vibrato", layer.vibrato.1, (0.0, 12.0)),
        ("flutter", layer.flutter.0, (0.0, 100.0)),
        ("flutter", layer.flutter.1, SHARE),
        ("drive", layer.drive, (0.0, 20.0)),
        ("envelope", attack, TIME),
        ("envelope", hold, TIME),
        ("envelope", decay, DECAY),
        ("pan", layer.pan.0, PAN),
        ("pan", layer.pan.1, PAN),
    ];
    limits.extend(layer.at.iter().map(|&at| ("at", at, TIME)));
    limits.extend(layer.hz.map(|hz| ("hz", hz, HZ)));
    limits.extend(layer.release.map(|release| ("release", release, DECAY)));
    if let Some(filter) = &layer.filter {
        let (cutoffs, resonance) = filter.cutoffs_and_resonance();
        limits.extend(cutoffs.iter().map(|&cutoff| ("filter", cutoff, HZ)));
        limits.push(("filter", resonance, (0.3, 40.0)));
    }
    match layer.source {
        Source::Sine
        | Source::Saw
        | Source::Square
        | Source::Noise
        | Source::Struck(_)
        | Source::Sample(_) => {}
        Source::Crackle(density) => limits.push(("Crackle", density, (1.0, 8000.0))),
        Source::Bubbles(density) => limits.push(("Bubbles", density, (1.0, 400.0))),
        Source::Plucked { bright, pick } => {
            limits.extend([("bright", bright, SHARE), ("pick", pick, (0.05, 0.5))]);
        }
        Source::Flute { bright, breath } => {
            limits.extend([("bright", bright, SHARE), ("breath", breath, SHARE)]);
        }
    }
    limits
}
