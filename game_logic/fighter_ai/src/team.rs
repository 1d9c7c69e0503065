//! Fighting beside friends: who takes which foe, and who relights the fallen.
//!
//! All but `relight` is part of a glance, and so is acted on as late as the rest of it.

use paperwick_api::id::FighterId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_content::Content;
use paperwick_query::modes::relight;
use paperwick_query::world::{nearest, seen_foes};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Facing, Fighter};

use super::footwork;
use super::view::View;

/// A friend this near a foe, and facing it, is plainly fighting it.
const ENGAGED: f32 = 260.0;
/// This many others as near as that are a scrum.
const SCRUM: u32 = 2;

fn friends<'a>(fight: &'a Fight, me: &'a Fighter) -> impl Iterator<Item = &'a Fighter> {
    fight.players().filter(|other| other.team == me.team && other.id != me.id && other.is_standing())
}

fn is_fighting(friend: &Fighter, foe: &Fighter) -> bool {
    friend.position.distance(foe.position) < ENGAGED && friend.faces(foe.position.x)
}

/// The AI calls out its target. A person's has to be seen.
fn is_after(friend: &Fighter, foe: &Fighter) -> bool {
    match &friend.driver {
        Driver::Ai(ai) => ai.target() == Some(foe.id),
        _ => is_fighting(friend, foe),
    }
}

pub fn pick_target<'a>(
    before: Option<FighterId>,
    fallen: Option<&Fighter>,
    fight: &'a Fight,
    me: &Fighter,
    content: &Content,
) -> Option<&'a Fighter> {
    let rules = &content.rivals.team;
    let cost = |foe: &Fighter| {
        let (offset, share) = ((foe.position - me.position).abs(), |holds: bool| f32::from(u8::from(holds)));
        let is_over_a_friend = fallen.is_some_and(|it| it.position.distance(foe.position) < rules.cover);
        // One who is at its throat cannot be left to a friend.
        let is_upon_me = offset.length() < ENGAGED / 2.0;
        let taken = if is_upon_me { 0 } else { friends(fight, me).filter(|it| is_after(it, foe)).count() };
        offset.x + offset.y * 1.5 + rules.spread * taken as f32
            - rules.loyalty
                * (share(Some(foe.id) == before) + share(foe.is_broken()) - share(!foe.is_in_play()))
            - rules.cover * share(is_over_a_friend)
    };
    let costed = seen_foes(fight, me.team).map(|(_, foe)| (cost(foe), foe));
    costed.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, foe)| foe)
}

pub fn is_crowded(target: &Fighter, fight: &Fight, me: &Fighter) -> bool {
    let side = |fighter: &Fighter| fighter.position.x < target.position.x;
    friends(fight, me).any(|friend| side(friend) == side(me) && is_fighting(friend, target))
}

/// Eight in one heap cannot be told apart, so it takes its fight outside.
pub fn way_clear(fight: &Fight, me: &Fighter, content: &Content) -> Option<Facing> {
    let others = fight.players().filter(|it| it.id != me.id && it.is_standing() && !it.is_hidden());
    let near = others.map(|other| other.position - me.position).filter(|offset| offset.length() < ENGAGED);
    let (count, weight) = near.fold((0, 0.0), |(count, weight), offset| (count + 1, weight + offset.x));
    let way = Facing::of(-weight).filter(|_| count >= SCRUM)?;
    content.arenas[fight.arena].floor().spans(me.position.x + way.sign() * ENGAGED).then_some(way)
}

pub fn nearest_fallen<'a>(fight: &'a Fight, me: &Fighter, content: &Content) -> Option<&'a Fighter> {
    let is_waiting =
        |it: &&Fighter| !it.is_standing() && it.team == me.team && relight::can_be_relit(it, fight, content);
    nearest(fight.players().filter(is_waiting), me.position)
}

/// It goes if no idle AI is nearer, nobody else is at it, and no foe there is free to turn on it.
pub fn is_mine_to_relight(fallen: &Fighter, fight: &Fight, me: &Fighter, content: &Content) -> bool {
    let distance = |fighter: &Fighter| fighter.position.distance(fallen.position);
    let is_unattended = |foe: &Fighter| {
        !friends(fight, me)
            .any(|friend| friend.position.distance(foe.position) < ENGAGED && is_after(friend, foe))
    };
    let is_in_the_way = |foe: &Fighter| {
        distance(foe).min(foe.position.distance(me.position)) < content.rivals.team.relight_clear
            && is_unattended(foe)
    };
    let is_free = |friend: &Fighter| {
        matches!(friend.driver, Driver::Ai(_))
            && seen_foes(fight, me.team).all(|(_, foe)| foe.position.distance(friend.position) >= ENGAGED)
    };
    match fallen.ember.by {
        Some(by) if by != me.id => false,
        Some(_) => true,
        None => {
            !friends(fight, me).any(|it| distance(it) < distance(me) && is_free(it))
                && !seen_foes(fight, me.team).any(|(_, foe)| is_in_the_way(foe))
        }
    }
}

pub fn relight(view: &View) -> Option<PlayerInput> {
    let fallen = view.fallen?;
    if view.me.position.distance(fallen) > view.content.modes.relight.reach * 0.8 || !view.me.is_grounded() {
        return Some(footwork::go_to(view, fallen, true));
    }
    let mut input = view.target().map(|foe| footwork::face(view, foe.way)).unwrap_or_default();
    input.hold(Action::Down);
    Some(input)
}
