//! What every phase of a tick works on.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::{CueId, FighterId, RigId};
use paperwick_api::input::MatchInput;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Arena, Boss, Challenge, Kind};
use paperwick_state::fight::{BlowId, Fight};
use paperwick_state::fighter::{Driver, Fighter, Team};

use crate::modules::{Ai, Modes, Rules};
use crate::report::{Moment, Report};

/// Phases name a fighter by its index, which holds until the fallen are cleared at the end of the tick.
pub struct World<'a> {
    pub fight: &'a mut Fight,
    pub content: &'a Content,
    pub input: &'a MatchInput,
    pub report: &'a mut Report,
    pub rules: &'a Rules,
    pub modes: &'a Modes,
    pub ai: &'a Ai,
}

impl<'a> World<'a> {
    pub fn arena(&self) -> &'a Arena {
        &self.content.arenas[self.fight.arena]
    }

    pub fn challenge(&self) -> &'a Challenge {
        self.content.rules.challenge(self.fight.difficulty)
    }

    pub fn kind(&self, index: usize) -> &'a Kind {
        &self.content.kinds[self.fight.fighters[index].kind]
    }

    pub fn boss(&self, index: usize) -> Option<&'a Boss> {
        boss_of(&self.fight.fighters[index], self.content)
    }

    /// The night's rival is a foe like any other, whom invincibility does not spare.
    pub fn spares(&self, index: usize) -> bool {
        let fighter = &self.fight.fighters[index];
        let is_the_rival = fighter.team == Team::Cold && crate::modes::night::of(self.fight).is_some();
        self.input.invincible && fighter.role == paperwick_api::event::Role::Player && !is_the_rival
    }

    pub fn emit(&mut self, event: Event) {
        self.report.events.push(event);
    }

    /// Plays a cue at a fighter's feet. The moment is returned so that the caller can say more.
    pub fn cue(&mut self, cue: CueId, index: usize) -> &mut Moment {
        let fighter = &self.fight.fighters[index];
        let (subject, rig) = (fighter.id, rig_of(fighter, self.content));
        let moment = self.cue_at(cue, fighter.position, vec2(fighter.facing.sign(), 0.0));
        (moment.subject, moment.rig) = (Some(subject), Some(rig));
        moment
    }

    pub fn cue_at(&mut self, cue: CueId, at: Vec2, direction: Vec2) -> &mut Moment {
        self.report.cue_at(cue, at, direction)
    }

    pub fn next_blow(&mut self) -> BlowId {
        self.fight.last_blow.0 = self.fight.last_blow.0.wrapping_add(1);
        self.fight.last_blow
    }

    /// Holds the world or, where that would hold up other people's fights, only the fighters involved.
    pub fn hit_stop(&mut self, length: Ticks, involved: impl IntoIterator<Item = usize>) {
        if crate::modes::is_hit_stop_local(self.fight) {
            involved.into_iter().for_each(|index| self.hold(index, length));
        } else {
            self.fight.freeze = self.fight.freeze.max(length);
        }
    }

    /// Hit-stop for one fighter alone.
    pub fn hold(&mut self, index: usize, length: Ticks) {
        let freeze = &mut self.fight.fighters[index].freeze;
        *freeze = length.max(*freeze);
    }
}

/// Those still standing against `team`, with their indices.
pub fn foes(fight: &Fight, team: Team) -> impl Iterator<Item = (usize, &Fighter)> {
    fight.fighters.iter().enumerate().filter(move |(_, other)| other.team != team && other.is_standing())
}

/// Those of them that have not been lost in the dark.
pub fn seen_foes(fight: &Fight, team: Team) -> impl Iterator<Item = (usize, &Fighter)> {
    foes(fight, team).filter(|(_, foe)| !foe.is_hidden())
}

/// The nearest that it can see.
pub fn nearest_foe<'a>(fight: &'a Fight, fighter: &Fighter) -> Option<&'a Fighter> {
    nearest(seen_foes(fight, fighter.team).map(|(_, foe)| foe), fighter.position)
}

/// The foe that a mind has chosen, and for anyone else the nearest.
pub fn quarry<'a>(fight: &'a Fight, fighter: &Fighter) -> Option<&'a Fighter> {
    let chosen = target_of(fighter).and_then(|id| fight.fighter(id));
    chosen.filter(|foe| foe.is_standing() && !foe.is_hidden()).or_else(|| nearest_foe(fight, fighter))
}

pub fn nearest<'a>(fighters: impl Iterator<Item = &'a Fighter>, to: Vec2) -> Option<&'a Fighter> {
    fighters.min_by(|a, b| a.position.distance_squared(to).total_cmp(&b.position.distance_squared(to)))
}

pub fn target_of(fighter: &Fighter) -> Option<FighterId> {
    if let Driver::Mind(mind) = &fighter.driver { mind.target } else { None }
}

/// The rig that a fighter wears, by its kind, its tier, its fire and its livery.
pub fn rig_of(fighter: &Fighter, content: &Content) -> RigId {
    content.figures.worn(content.kinds[fighter.kind].look(fighter.tier).rig, fighter.cold_lit, fighter.livery)
}

pub fn boss_of<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Boss> {
    (fighter.role == Role::Boss).then(|| content.boss(fighter.kind))
}
