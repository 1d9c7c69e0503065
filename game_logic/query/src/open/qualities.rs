//! What an expression can ask about a fighter.

use paperwick_api::event::Role;
use paperwick_content::Content;
use paperwick_content::schema::{Attribute, Expression, Fact, Move, Phase as MovePhase, Quality, Trait, Who};
use paperwick_state::fighter::{Act, Fighter};

use crate::boxes::current_move;
use crate::{abilities, flow};

pub fn quality(fighter: &Fighter, quality: Quality, content: &Content) -> f32 {
    let mark = |id| fighter.marks.status(id);
    match quality {
        Quality::Plain(wanted) => attribute(fighter, wanted, content),
        Quality::Status(id) => mark(id).map_or(0.0, |mark| mark.stacks.into()),
        Quality::Since(id) => mark(id).map_or(0.0, |mark| mark.age.0 as f32),
        Quality::Left(id) => {
            mark(id).map_or(0.0, |mark| mark.time.map_or(1.0, |(left, whole)| left.fraction_of(whole)))
        }
        Quality::Variable(id) => fighter.marks.variable(id),
        Quality::Is(kind) => (fighter.kind == kind).into(),
        Quality::Doing(id) => fighter.active_move().is_some_and(|it| it.of == id).into(),
        Quality::Holds(action) => fighter.inputs.input.held.contains(action).into(),
        Quality::In(stun) => fighter.is_stunned(stun).into(),
    }
}

fn attribute(fighter: &Fighter, wanted: Attribute, content: &Content) -> f32 {
    use Attribute::*;
    let of_move = |holds: fn(&Move, MovePhase) -> bool| {
        current_move(fighter, content).is_some_and(|(it, phase)| holds(it, phase)).into()
    };
    let stun =
        || if let Act::Stun { age, length, .. } = fighter.act { (age, length) } else { Default::default() };
    let kind = || &content.kinds[fighter.kind];
    match wanted {
        Id => fighter.id.0 as f32,
        Side => f32::from(fighter.team as u8),
        Health => fighter.health.now,
        FullHealth => fighter.health.most,
        Posture => fighter.posture.share(),
        Flow => fighter.flow.level,
        FlowShare => fighter.flow.level / content.rules.flow.most,
        Rank => flow::rank(fighter, content) as f32,
        Combo => fighter.flow.combo as f32,
        Phase => fighter.phase as f32,
        Stance => fighter.stance as f32,
        X => fighter.position.x,
        Y => fighter.position.y,
        SpeedX => fighter.velocity.x,
        SpeedY => fighter.velocity.y,
        Facing => fighter.facing.sign(),
        AimX => abilities::aim(fighter).x,
        AimY => abilities::aim(fighter).y,
        Boss => (fighter.role == Role::Boss).into(),
        Player => (fighter.role == Role::Player).into(),
        Common => (kind().stances.is_empty() && !kind().has(Trait::Boss)).into(),
        Grounded => fighter.is_grounded().into(),
        OnFloor => (fighter.is_grounded() && !fighter.locomotion.on_platform).into(),
        Free => matches!(fighter.act, Act::Free).into(),
        Guarding => matches!(fighter.act, Act::Guard { .. }).into(),
        Stunned => matches!(fighter.act, Act::Stun { .. }).into(),
        Broken => fighter.is_broken().into(),
        StunLength => stun().1.0 as f32,
        StunLeft => (stun().1 - stun().0).0 as f32,
        Winding => of_move(|_, phase| phase == MovePhase::Windup),
        Active => of_move(|_, phase| phase == MovePhase::Active),
        Attacking => of_move(|it, _| it.is_attack()),
        Swinging => of_move(|it, _| it.hit.is_some()),
        Casting => of_move(|it, _| it.casts),
        Dashing => crate::strike::is_dashing(fighter, content).into(),
        Exposed => {
            let has_missed = fighter.active_move().is_some_and(|it| it.struck == 0);
            if has_missed {
                of_move(|it, phase| phase == MovePhase::Recovery && it.exposed > 1.0)
            } else {
                0.0
            }
        }
        StaysUnder => of_move(|it, _| it.motion.sunk),
        Charging => of_move(|it, _| it.charge.is_some()),
        Struck => fighter.active_move().map_or(0.0, |it| it.struck as f32),
        Charge => abilities::charge(fighter, content).unwrap_or(0.0),
        Rested => kind().mechanic().map_or(1.0, |it| abilities::rested(fighter, it)),
        Hidden => fighter.is_hidden().into(),
        Sunk => fighter.is_sunk().into(),
        Flung => fighter.is_flung().into(),
        Pressing => (!fighter.inputs.input.pressed.is_empty()).into(),
    }
}

/// Of an expression that asks only about `fighter`, if there is one.
#[inline]
pub fn own(expression: Option<&Expression>, fighter: &Fighter, content: &Content) -> Option<f32> {
    Some(expression?.value(&|fact| {
        if let Fact::Of(_, wanted) = fact { quality(fighter, wanted, content) } else { 0.0 }
    }))
}

/// Of a condition on `me` and one other. None at all holds.
pub fn holds_between(
    condition: Option<&Expression>,
    me: Option<&Fighter>,
    other: &Fighter,
    content: &Content,
) -> bool {
    condition.is_none_or(|condition| {
        condition.holds(&|fact| match fact {
            Fact::Of(Who::Me, wanted) => me.map_or(0.0, |me| quality(me, wanted, content)),
            Fact::Of(_, wanted) => quality(other, wanted, content),
            _ => 0.0,
        })
    })
}
