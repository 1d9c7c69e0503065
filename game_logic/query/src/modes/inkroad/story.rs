//! How far a scene has been told.

use paperwick_content::Content;
use paperwick_content::inkroad::Step;
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::Leg;
use paperwick_state::story::Telling;

pub fn telling(fight: &Fight) -> Option<&Telling> {
    match &super::road(fight)?.leg {
        Leg::Scene(telling) => Some(telling),
        _ => None,
    }
}

pub fn steps<'a>(telling: &Telling, content: &'a Content) -> &'a [Step] {
    content.inkroad.story.scenes.get(&telling.scene).map_or(&[], Vec::as_slice)
}

/// How many characters of its line show.
pub fn revealed(telling: &Telling, content: &Content) -> usize {
    if telling.is_hurried {
        usize::MAX
    } else {
        (telling.age.0 as f32 * content.inkroad.rules.reveal) as usize
    }
}
