//! Every setting as a dial with a number of notches, so that all are turned in the same way.

use paperwick_api::online::MOST_DELAY;
use paperwick_api::profile::{Level, Quality, Settings};
use paperwick_api::setup::Difficulty;
use paperwick_api::typing::PACES;
use paperwick_content::interface::{Dial, Word, Words};
use strum::VariantArray;

const PACE_STEP: u32 = 5;

pub enum Field<'a> {
    Switch(&'a mut bool),
    Slider(&'a mut f32, Level),
    Quality(&'a mut Quality),
    Difficulty(&'a mut Difficulty),
    Pace(&'a mut u32),
    Delay(&'a mut u8),
}

impl<'a> Field<'a> {
    pub fn of(dial: Dial, settings: &'a mut Settings) -> Self {
        let slider = |level: Level, settings| Self::Slider(level.of(settings), level);
        match dial {
            Dial::MasterVolume => slider(Level::MasterVolume, settings),
            Dial::MusicVolume => slider(Level::MusicVolume, settings),
            Dial::SfxVolume => slider(Level::SfxVolume, settings),
            Dial::Rumble => slider(Level::Rumble, settings),
            Dial::DeadZone => slider(Level::DeadZone, settings),
            Dial::GameSpeed => slider(Level::GameSpeed, settings),
            Dial::TextSize => slider(Level::TextSize, settings),
            Dial::Fullscreen => Self::Switch(&mut settings.fullscreen),
            Dial::Vsync => Self::Switch(&mut settings.vsync),
            Dial::ScreenShake => Self::Switch(&mut settings.screen_shake),
            Dial::DamageNumbers => Self::Switch(&mut settings.damage_numbers),
            Dial::Gore => Self::Switch(&mut settings.gore),
            Dial::WiderParry => Self::Switch(&mut settings.assists.wider_parry),
            Dial::Invincible => Self::Switch(&mut settings.assists.invincible),
            Dial::ToggleHolds => Self::Switch(&mut settings.assists.toggle_holds),
            Dial::HighContrast => Self::Switch(&mut settings.assists.high_contrast),
            Dial::ReducedFlashes => Self::Switch(&mut settings.assists.reduced_flashes),
            Dial::PictureQuality => Self::Quality(&mut settings.picture_quality),
            Dial::ParticleQuality => Self::Quality(&mut settings.particle_quality),
            Dial::Pace => Self::Pace(&mut settings.typing.pace),
            Dial::Delay => Self::Delay(&mut settings.online.delay),
            Dial::Adapts => Self::Switch(&mut settings.typing.adapts),
            Dial::Difficulty => Self::Difficulty(&mut settings.difficulty),
        }
    }

    pub fn is_slider(&self) -> bool {
        matches!(self, Self::Slider(..) | Self::Pace(_))
    }

    /// The notch that it is at, and its last.
    pub fn notches(&self) -> (usize, usize) {
        match self {
            Self::Switch(on) => (usize::from(**on), 1),
            Self::Slider(value, level) => {
                let (low, high) = (twentieths(*level.range().start()), twentieths(*level.range().end()));
                (twentieths(**value).clamp(low, high) - low, high - low)
            }
            Self::Pace(pace) => (
                ((**pace).clamp(*PACES.start(), *PACES.end()) / PACE_STEP - 1) as usize,
                (PACES.end() / PACE_STEP - 1) as usize,
            ),
            Self::Delay(delay) => (usize::from(MOST_DELAY.min(**delay)), MOST_DELAY.into()),
            Self::Quality(quality) => (**quality as usize, Quality::VARIANTS.len() - 1),
            Self::Difficulty(difficulty) => (**difficulty as usize, Difficulty::VARIANTS.len() - 1),
        }
    }

    pub fn set(&mut self, notch: usize) {
        let notch = notch.min(self.notches().1);
        match self {
            Self::Switch(on) => **on = notch == 1,
            Self::Slider(value, level) => {
                **value = (twentieths(*level.range().start()) + notch) as f32 / 20.0
            }
            Self::Pace(pace) => **pace = (notch as u32 + 1) * PACE_STEP,
            Self::Delay(delay) => **delay = notch as u8,
            Self::Quality(quality) => **quality = Quality::VARIANTS[notch],
            Self::Difficulty(difficulty) => **difficulty = Difficulty::VARIANTS[notch],
        }
    }

    pub fn reading(&self, words: &Words) -> String {
        let word = match self {
            Self::Switch(true) => Word::On,
            Self::Switch(false) => Word::Off,
            Self::Slider(value, _) => return words.fill(Word::Percent, &[&((**value * 100.0 + 0.5) as u32)]),
            Self::Pace(pace) => return words.fill(Word::WordsAMinute, &[pace]),
            Self::Delay(delay) => return words.fill(Word::InTicks, &[delay]),
            Self::Quality(Quality::Low) => Word::Low,
            Self::Quality(Quality::Medium) => Word::Medium,
            Self::Quality(Quality::High) => Word::High,
            Self::Difficulty(difficulty) => return words.difficulties[**difficulty].title.clone(),
        };
        words.phrases[word].clone()
    }
}

/// Sliders move in steps of 5%.
fn twentieths(value: f32) -> usize {
    (value * 20.0 + 0.5) as usize
}
