//! Sounds that come as files.

use paperwick_api::audio::{Layer, Source};
use paperwick_api::decoded::Sample;
use paperwick_api::id::SampleId;
use paperwick_base::decode;
use paperwick_base::loader::Loader;

const MOST_SECONDS: f32 = 300.0;

pub fn used_by<'a>(layers: impl Iterator<Item = &'a Layer>, loader: &mut Loader) -> Vec<(SampleId, Sample)> {
    let sources =
        Vec::from_iter(layers.map(|layer| layer.source).filter(|it| matches!(it, Source::Sample(_))));
    let (mut samples, mut seconds) = (Vec::new(), 0.0);
    let files = loader.media_in::<SampleId>("samples");
    for entry in files.entries().iter().filter(|entry| sources.contains(&Source::Sample(entry.id))) {
        let decoder = if entry.file.ends_with(".ogg") { decode::ogg } else { decode::wav };
        let sample = loader.decode(&entry.file, decoder).unwrap_or_default();
        seconds += sample.millis() / 1000.0;
        if seconds > MOST_SECONDS {
            loader.report(
                &entry.file,
                &[],
                format!("all the samples together may last {MOST_SECONDS} seconds"),
            );
            break;
        }
        samples.push((entry.id, sample));
    }
    samples
}
