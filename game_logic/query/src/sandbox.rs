//! What a fight that is set up by hand will take, and what its dummy then does.

use paperwick_api::id::{KindId, MoveId};
use paperwick_api::input::Action;
use paperwick_api::staging::{Conduct, DummyStatus, Recruit, Staging};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Kind, Purpose};
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;

/// Whether the mode can take it.
pub fn suits(staging: Staging, fight: &Fight) -> bool {
    match fight.contest {
        // A foe that the road did not bring has no words, and so cannot be struck.
        Contest::Inkroad(_) => matches!(staging, Staging::Flow(_) | Staging::HoldFlow(_) | Staging::Heal),
        // These need a clear deck, and neither the rivals nor the river can leave it.
        Contest::Rounds(_) | Contest::Night(_) => !matches!(staging, Staging::Wave(_) | Staging::Dummy(_)),
        _ => true,
    }
}

/// The dummy as it will be once the commands that are waiting have been carried out.
pub fn foreseen(fight: &Fight, content: &Content, waiting: &[Staging]) -> Option<DummyStatus> {
    let now = fight.staged.dummy.as_ref().map(|dummy| dummy.status());
    waiting.iter().fold(now, |status, &staging| match (staging, status) {
        _ if !suits(staging, fight) => status,
        (Staging::Clear | Staging::Wave(_), _) => None,
        (Staging::Dummy(recruit), _) if is_known(recruit, content) => {
            Some(successor(status, recruit, content))
        }
        (Staging::Conduct(conduct), Some(status)) => {
            let recorded = if conduct == Conduct::Record { Ticks::ZERO } else { status.recorded };
            Some(DummyStatus { conduct: fitting(conduct, &status, content), recorded, ..status })
        }
        (Staging::Mend(mends), Some(status)) => Some(DummyStatus { mends, ..status }),
        _ => status,
    })
}

pub fn is_known(recruit: Recruit, content: &Content) -> bool {
    content.kinds.contains(KindId::named(&recruit.kind))
}

/// What a dummy that is told to do `conduct` does: it cannot repeat what it does not know, or play an empty tape.
pub fn fitting(conduct: Conduct, dummy: &DummyStatus, content: &Content) -> Conduct {
    match conduct {
        Conduct::Repeat(name) => {
            let kind = content.kinds.get(KindId::named(&dummy.recruit.kind));
            let attacks = kind.map(|kind| content.attacks_of(kind)).unwrap_or_default();
            let known = attacks.iter().find(|&&id| id == MoveId::named(&name)).or(attacks.first());
            known.map_or(Conduct::Stand, |&id| Conduct::Repeat(content.moves.name(id)))
        }
        Conduct::Playback if dummy.recorded.is_zero() => Conduct::Stand,
        conduct => conduct,
    }
}

/// A new dummy carries on as the old one did, as far as it can. A tape is of use only to the same kind.
pub fn successor(old: Option<DummyStatus>, recruit: Recruit, content: &Content) -> DummyStatus {
    let first = DummyStatus {
        recruit,
        conduct: Conduct::Stand,
        mends: true,
        recorded: Ticks::ZERO,
        shelved: 0,
        reversal: None,
    };
    let Some(old) = old else { return first };
    let new = if old.recruit.kind == recruit.kind {
        DummyStatus { recruit, ..old }
    } else {
        DummyStatus { mends: old.mends, ..first }
    };
    DummyStatus { conduct: fitting(old.conduct, &new, content), ..new }
}

/// The Guttered have no buttons of their own, so their attacks are dealt out to these, in order.
const BUTTONS: [Action; 8] = [
    Action::Attack,
    Action::Heavy,
    Action::Mechanic,
    Action::Kitestring,
    Action::PowderMoth,
    Action::IndigoTide,
    Action::Crease,
    Action::Shadowplay,
];

/// Each button that works a technique of this kind, with that technique's number and move.
pub fn buttons(kind: &Kind) -> impl Iterator<Item = (Action, u8, MoveId)> {
    let numbered = |purpose| (0..=u8::MAX).zip(&kind.techniques).filter(move |(_, it)| it.purpose == purpose);
    let attacks = BUTTONS.into_iter().zip(numbered(Purpose::Attack));
    let others = [(Action::Dash, Purpose::Escape), (Action::Down, Purpose::Feint)];
    let others =
        others.into_iter().filter_map(move |(action, purpose)| Some((action, numbered(purpose).next()?)));
    attacks.chain(others).map(|(action, (number, technique))| (action, number, technique.perform))
}
