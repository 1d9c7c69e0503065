//! PNG, WAV and Ogg files. Each is refused before it can take much time or memory.

use std::io::Cursor;

use lewton::inside_ogg::OggStreamReader;
use paperwick_api::decoded::{Bitmap, Blob, Sample};
use png::{ColorType, Transformations};

pub const LONGEST_SIDE: u32 = 2048;
pub const LONGEST_SECONDS: usize = 20;

pub fn picture(bytes: &[u8]) -> Result<Bitmap, String> {
    let not_one = |error: png::DecodingError| format!("this cannot be read as a PNG: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(not_one)?;
    let (width, height) = reader.info().size();
    if width.max(height) > LONGEST_SIDE {
        return Err(format!(
            "a picture has at most {LONGEST_SIDE} pixels a side, and this is {width}x{height}"
        ));
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(not_one)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Ok(Bitmap { width: frame.width, height: frame.height, pixels: Blob(pixels.into()) })
}

pub fn wav(bytes: &[u8]) -> Result<Sample, String> {
    let not_one = |error: hound::Error| format!("this cannot be read as a WAV: {error}");
    let reader = hound::WavReader::new(Cursor::new(bytes)).map_err(not_one)?;
    let spec = reader.spec();
    let full = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let values: Result<Vec<f32>, _> = match spec.sample_format {
        hound::SampleFormat::Float => reader.into_samples().collect(),
        hound::SampleFormat::Int => {
            reader.into_samples::<i32>().map(|value| Ok(value? as f32 / full)).collect()
        }
    };
    mixed_down(&values.map_err(not_one)?, spec.channels.into(), spec.sample_rate)
}

pub fn ogg(bytes: &[u8]) -> Result<Sample, String> {
    let not_one = |error: lewton::VorbisError| format!("this cannot be read as Ogg Vorbis: {error}");
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(not_one)?;
    let (channels, rate) = (reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate);
    let mut values = Vec::new();
    while let Some(packet) = reader.read_dec_packet_itl().map_err(not_one)? {
        values.extend(packet.iter().map(|&value| f32::from(value) / 32768.0));
        check(values.len(), channels, rate)?;
    }
    mixed_down(&values, channels, rate)
}

fn check(values: usize, channels: usize, rate: u32) -> Result<(), String> {
    if !(4000..=192_000).contains(&rate) || !(1..=2).contains(&channels) {
        return Err(format!(
            "a sample has 1 or 2 channels at 4 to 192 kHz, and this has {channels} at {rate} Hz"
        ));
    }
    let fits = values / channels <= LONGEST_SECONDS * rate as usize;
    fits.then_some(()).ok_or_else(|| format!("a sample lasts at most {LONGEST_SECONDS} seconds"))
}

/// The mixer places each sound itself.
fn mixed_down(values: &[f32], channels: usize, rate: u32) -> Result<Sample, String> {
    check(values.len(), channels, rate)?;
    let means = values.chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
    Ok(Sample {
        rate,
        frames: Blob(means.flat_map(|mean| ((mean * 32768.0) as i16).to_le_bytes()).collect()),
    })
}

#[cfg(test)]
mod tests {
    use hound::{SampleFormat, WavSpec, WavWriter};
    use png::BitDepth;

    use super::*;

    fn png(width: u32, color: ColorType, depth: BitDepth, pixel: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 90, 90, 90][..]);
        }
        encoder.write_header().unwrap().write_image_data(&pixel.repeat(width as usize)).unwrap();
        bytes
    }

    #[test]
    fn a_picture_is_the_same_however_it_was_saved() {
        use BitDepth::*;
        use ColorType::*;
        let saves: [(_, _, &[u8]); 6] = [
            (Rgba, Eight, &[90, 90, 90, 255]),
            (Rgb, Eight, &[90; 3]),
            (Rgb, Sixteen, &[90; 6]),
            (Grayscale, Eight, &[90]),
            (GrayscaleAlpha, Eight, &[90, 255]),
            (Indexed, Eight, &[1]),
        ];
        for (color, depth, pixel) in saves {
            assert_eq!(
                picture(&png(2, color, depth, pixel)).unwrap().at(1, 0),
                [90, 90, 90, 255],
                "{color:?}"
            );
        }
        assert!(picture(&png(2049, Grayscale, Eight, &[0])).unwrap_err().contains("2049x1"));
        assert!(picture(b"\xff\xd8\xff\xe0 a JPEG").unwrap_err().contains("as a PNG"));
    }

    fn half_scale(
        channels: u16,
        bits_per_sample: u16,
        sample_format: SampleFormat,
        frames: usize,
    ) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        let spec = WavSpec { channels, sample_rate: 4000, bits_per_sample, sample_format };
        let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
        for _ in 0..frames * usize::from(channels) {
            match sample_format {
                SampleFormat::Float => writer.write_sample(0.5_f32).unwrap(),
                SampleFormat::Int => writer.write_sample(1_i32 << (bits_per_sample - 2)).unwrap(),
            }
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_sample_is_the_same_however_it_was_saved() {
        use SampleFormat::*;
        for (channels, bits, format) in
            [(1, 8, Int), (1, 16, Int), (2, 16, Int), (2, 24, Int), (1, 32, Float)]
        {
            let sample = wav(&half_scale(channels, bits, format, 400)).unwrap();
            assert_eq!((sample.at(399), sample.at(400), sample.millis()), (0.5, 0.0, 100.0), "{bits} bits");
        }
        assert!(wav(&half_scale(1, 8, Int, 80_001)).unwrap_err().contains("at most 20 seconds"));
        assert!(ogg(b"RIFF").unwrap_err().contains("Ogg Vorbis"));
    }

    #[test]
    fn an_ogg_has_its_tone() {
        // A tenth of a second of 400 Hz at half scale.
        let sample = ogg(include_bytes!("../../../tests/fixtures/tone.ogg")).unwrap();
        let rises = (1..800).filter(|&frame| sample.at(frame - 1) < 0.25 && sample.at(frame) >= 0.25).count();
        assert_eq!((sample.rate, rises), (8000, 40));
    }
}
