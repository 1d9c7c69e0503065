//! What the Long Night asks of the band.

use paperwick_api::audio::Music;
use paperwick_api::night::Stop;
use paperwick_content::Content;
use paperwick_query::modes::night;
use paperwick_query::sky;
use paperwick_state::fight::Fight;

/// The dawn's theme, while the sea is in the picture.
pub fn at_dawn(fight: &Fight, content: &Content) -> Option<Music> {
    let hours = content.audio.hours.as_ref().filter(|_| sky::is_at_the_sea(fight))?;
    Some(Music { theme: Some(hours.dawn), ..Music::default() })
}

/// The fight's music, as it is played at this hour.
pub fn turned(music: Music, fight: &Fight, content: &Content) -> Music {
    let (Some(night), Some(hours), Some(hour)) =
        (night::of(fight), &content.audio.hours, sky::hour(fight, 1.0))
    else {
        return music;
    };
    let is_the_last = night.voyage.leg >= night::river(content).length() && !night.voyage.has_dawned();
    if let Some(dawn) = at_dawn(fight, content) {
        dawn
    } else if night.voyage.stop == Stop::Won && is_the_last {
        // A theme waits for a bar line, but out of silence the dawn's begins with its picture.
        Music::default()
    } else if fight.boss().is_some() {
        // A boss's patterns keep time with its theme.
        music
    } else {
        Music { arrangement: hours.arrangement(hour, night::is_between_fights(night)), ..music }
    }
}
