//! Learns what comes before a foe's blows, and by how long, so that it can parry a trick too quick to be seen.
//!
//! It knows nothing of why: a dash, a jump or a draw that a blow has kept following is a sign of the next.

use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::ai::{Beat, FighterAi, Observation, Omen, Peril, Rhythm, Sign};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, Fighter};

use crate::threats::Threat;
use crate::view::Foe;

/// Gaps within this many ticks are one beat, if their signs were given from within this distance.
const SAME_GAP: f32 = 3.5;
const SAME_DISTANCE: f32 = 130.0;
/// A sign says nothing of a blow that is further off than this.
const LONGEST_GAP: Ticks = Ticks(130);
/// The length of a step, for `Sign::Nears`, and how many of them it counts.
const STEP: f32 = 130.0;
const STEPS: u8 = 4;

/// From one glance and the next, which it has just taken in.
pub fn watch(ai: &mut FighterAi, before: &Observation, content: &Content) {
    let (now, habits) = (&ai.observations[0], &mut ai.habits);
    let Some(was) = before.foes.first().filter(|foe| foe.id == habits.of) else { return };
    let (rate, least) = (content.level(ai.level).learns, content.rivals.trusts_from);
    let (rhythm, from) = (&mut habits.rhythm, (was.position.x - before.x).abs());
    let Some(foe) = now.foes.first().filter(|foe| foe.id == was.id) else {
        return note(rhythm, Omen { sign: Sign::Vanishes, at: now.clock, distance: from }, rate, least);
    };
    let distance = (foe.position.x - now.x).abs();
    let ago = |ticks: f32| now.clock - Ticks(ticks as u32).min(now.clock - before.clock);
    let steps = (distance / STEP) as u8 + 1;
    let (sign, at) = match (was.act, foe.act) {
        (_, Act::Move(seen)) if seen.blow != rhythm.seen => {
            rhythm.seen = seen.blow;
            (Sign::Begins(seen.of), now.clock - seen.age - seen.held)
        }
        (Act::Stun { age, length, .. }, Act::Free) => (Sign::Recovers, before.clock + (length - age)),
        (_, Act::Free) if was.grounded != foe.grounded => {
            (if foe.grounded { Sign::Lands } else { Sign::Leaps }, ago(2.0))
        }
        (_, Act::Free) if steps <= STEPS && from >= f32::from(steps) * STEP => {
            let past = (f32::from(steps) * STEP - distance) / (from - distance);
            (Sign::Nears(steps), ago(past * (now.clock - before.clock).0 as f32))
        }
        _ => return,
    };
    note(rhythm, Omen { sign, at, distance }, rate, least);
}

fn is_of(beat: &Beat, omen: &Omen) -> bool {
    beat.sign == omen.sign && (beat.distance - omen.distance).abs() < SAME_DISTANCE
}

/// Expects what has followed this sign before. Each such beat loses trust, which its blow will more than give back.
fn note(rhythm: &mut Rhythm, omen: Omen, rate: f32, least: f32) {
    let Rhythm { signs, beats, expected, .. } = rhythm;
    for beat in beats.iter_mut().filter(|beat| is_of(beat, &omen)) {
        let due = omen.at + Ticks(beat.gap.round() as u32);
        if beat.trust >= least && expected.iter().all(|it| it.0.abs_diff(due.0) as f32 > SAME_GAP * 2.0) {
            expected.rotate_right(1);
            expected[0] = due;
        }
        beat.trust *= 1.0 - rate;
    }
    signs.rotate_right(1);
    signs[0] = omen;
}

/// A blow that has met its fighter, or been dodged, bears out every sign that came in time to be of use.
pub fn feel(ai: &mut FighterAi, me: &Fighter, content: &Content) {
    let rhythm = &mut ai.habits.rhythm;
    if std::mem::replace(&mut rhythm.felt, me.met[0]) == me.met[0] || rhythm.signs[0].sign == Sign::Nothing {
        return;
    }
    let level = content.level(ai.level);
    let is_of_use = |omen: &&Omen| {
        let soonest = if omen.sign == Sign::Strikes { Ticks(1) } else { level.sees_late.ticks() + Ticks(2) };
        omen.sign != Sign::Nothing && (soonest..LONGEST_GAP).contains(&(ai.clock - omen.at))
    };
    for omen in rhythm.signs.iter().filter(is_of_use).take(3) {
        let gap = (ai.clock - omen.at).0 as f32;
        if let Some(beat) =
            rhythm.beats.iter_mut().find(|it| is_of(it, omen) && (it.gap - gap).abs() <= SAME_GAP)
        {
            (beat.gap, beat.trust) = (beat.gap.midpoint(gap), (beat.trust + level.learns).min(1.0));
        } else if let Some(weakest) = rhythm.beats.iter_mut().min_by(|a, b| a.trust.total_cmp(&b.trust)) {
            *weakest = Beat { sign: omen.sign, distance: omen.distance, gap, trust: level.learns };
        }
    }
    note(
        rhythm,
        Omen { sign: Sign::Strikes, at: ai.clock, distance: 0.0 },
        level.learns,
        content.rivals.trusts_from,
    );
}

/// The blows that it expects. One that is lost in the dark is taken to be ahead.
pub fn expected(ai: &FighterAi, me: &Fighter, foe: Option<&Foe>) -> impl Iterator<Item = Threat> + use<> {
    let (clock, from) = (ai.clock, foe.map_or(me.facing, |foe| foe.way));
    // One that has been made to reel since will not be on time.
    let since = ai.touch.staggered.1;
    ai.habits.rhythm.expected.into_iter().filter(move |&at| at >= clock && at > since).map(move |at| Threat {
        blow: BlowId(at.0 ^ 0x0800_0000),
        due: (at - clock).0 as f32 - 1.0,
        from,
        peril: Peril::Parryable,
        is_light: false,
    })
}
