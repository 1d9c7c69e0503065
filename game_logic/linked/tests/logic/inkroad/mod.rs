//! Inkroad, played by typing.

mod battles;
mod ideas;
mod lines;
mod lists;
mod staging;
mod story;
mod themes;

use paperwick_api::id::{CueId, FighterId};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::source::SourceFile;
use paperwick_api::typing::{Journey, Typed, Typing};
use paperwick_content::Content;
use paperwick_content::inkroad::LegPlan;
use paperwick_query::modes::inkroad;
use paperwick_state::contest::Contest;
use paperwick_state::inkroad::{Battle, Foe, Leg, Offer, Purpose, Road};

use crate::bout::{Bout, CONTENT, name};
use crate::shipped::{SHIPPED, SHIPPED_FILES};

const FIRST: Purpose = Purpose::Attack(FighterId(1));

/// The shipped content with one file replaced, or each problem with it as a line.
fn content_with(path: &str, bytes: impl Into<Vec<u8>>) -> Result<Content, Vec<String>> {
    let mut files: Vec<_> = SHIPPED_FILES.iter().filter(|file| file.path != path).cloned().collect();
    files.push(SourceFile { path: path.into(), bytes: bytes.into() });
    paperwick_linked::load_content(&files)
        .map_err(|problems| problems.iter().map(ToString::to_string).collect())
}

/// The problems of the shipped content with one slip in one file.
fn problems_after(path: &str, good: &str, bad: &str) -> String {
    let text = str::from_utf8(&SHIPPED_FILES.iter().find(|file| file.path == path).unwrap().bytes).unwrap();
    assert!(text.contains(good), "{path} has no {good}");
    content_with(path, text.replacen(good, bad, 1)).err().unwrap_or_default().join("\n")
}

/// A battle that the float cannot lose, with `foes` of them at their stations.
fn underway<'a>(content: &'a Content, title: &str, foes: usize) -> Bout<'a> {
    let mut bout = Bout::with_waves(content, &MatchSetup { invincible: true, ..setup_at(title, &[]) });
    bout.until(|bout| bout.fight.fighters.iter().skip(1).filter(|foe| foe.is_in_play()).count() >= foes);
    bout
}

/// A run that is about to begin the battle of this title, or with "" the first stall.
pub fn setup_at(title: &str, upgrades: &[&str]) -> MatchSetup {
    let is_it = |plan: &LegPlan| match plan {
        LegPlan::Battle { title: its, .. } => its == title,
        LegPlan::Stall => title.is_empty(),
        LegPlan::Scene(_) => false,
    };
    let mut stretches = CONTENT.inkroad.road.iter().zip(0..);
    let (stretch, leg) =
        stretches.find_map(|(it, stretch)| Some((stretch, it.legs.iter().position(is_it)? as u32))).unwrap();
    let upgrades = upgrades.iter().map(|word| name(word)).collect();
    let journey = Journey { stretch, leg, upgrades, pace: 40.0, ..Journey::default() };
    MatchSetup {
        mode: Mode::Inkroad,
        typing: Typing { resume: Some(journey.into()), ..Typing::default() },
        ..MatchSetup::default()
    }
}

impl Bout<'_> {
    fn road(&self) -> &Road {
        inkroad::road(&self.fight).unwrap()
    }

    fn road_mut(&mut self) -> &mut Road {
        let Contest::Inkroad(road) = &mut self.fight.contest else { panic!("this is not Inkroad") };
        road
    }

    fn battle(&self) -> &Battle {
        let Leg::Battle(battle) = &self.road().leg else { panic!("no battle is on") };
        battle
    }

    fn first_foe(&self) -> Foe {
        self.battle().foes[0]
    }

    fn word_for(&mut self, purpose: Purpose) -> Offer {
        self.until(|bout| bout.road().slate.offer(purpose).is_some());
        *self.road().slate.offer(purpose).unwrap()
    }

    /// A key a tick.
    fn types(&mut self, text: &str) -> &mut Self {
        for key in text.chars() {
            self.input.typed = Typed::from(&key.to_string()).unwrap();
            self.wait(1).input.typed.clear();
        }
        self
    }

    fn writes(&mut self, purpose: Purpose) -> Offer {
        let offer = self.word_for(purpose);
        self.types(offer.text());
        offer
    }

    fn heard(&self, cue: &str) -> usize {
        self.moments.iter().filter(|moment| moment.cue == CueId::named(cue)).count()
    }

    fn until_its_blow(&mut self) {
        self.until(|bout| bout.first_foe().is_striking);
        self.until(|bout| !bout.first_foe().is_striking);
    }
}
