//! The people in the picture, and who is talking.

use paperwick_content::Content;
use paperwick_content::inkroad::Beat;
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::{Leg, Road};
use paperwick_state::tableau::{Errand, Tableau};

use super::story;

/// How long a character takes to say, in ticks.
const SPOKEN: u32 = 3;

pub fn of(fight: &Fight) -> Option<&Tableau> {
    super::road(fight).map(|road| &road.tableau)
}

pub struct Speech<'a> {
    pub speaker: &'a str,
    /// They have not yet had time to say it all.
    pub is_under_way: bool,
}

/// The line that is up, unless it is narration.
pub fn speech<'a>(road: &Road, content: &'a Content) -> Option<Speech<'a>> {
    let Leg::Scene(telling) = &road.leg else { return None };
    let Beat::Say { speaker, text } = &story::steps(telling, content).get(telling.step)?.beat else {
        return None;
    };
    Some(Speech { speaker: speaker.as_ref()?, is_under_way: telling.age.0 < text.len() as u32 * SPOKEN })
}

/// The place among the tableau's people of this speaker, if they are in the picture.
pub fn person_who_is(speaker: &str, tableau: &Tableau, content: &Content) -> Option<usize> {
    tableau.people.iter().position(|person| {
        let plan = content.inkroad.cast.people.get(&person.name);
        person.errand != Errand::Gone && plan.is_some_and(|plan| plan.speaker == speaker)
    })
}

/// The x that a scene leans in on: half way between those at its two ends, once they have arrived.
pub fn middle(fight: &Fight) -> f32 {
    let people = of(fight).into_iter().flat_map(|tableau| &tableau.people);
    let people = people.filter_map(|person| match person.errand {
        Errand::Follows | Errand::Stays => Some(person.x),
        Errand::Goes(to) => Some(to),
        Errand::Leaves(_) | Errand::Gone => None,
    });
    let hero = fight.hero().position.x;
    let all = people.chain(fight.fighters.last().map(|guest| guest.position.x));
    let (left, right) = all.fold((hero, hero), |(left, right), x| (left.min(x), right.max(x)));
    (left + right) * 0.5
}
