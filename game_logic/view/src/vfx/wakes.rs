//! What moving things shed: each leaves a small burst every few ticks, which stays where it was left.

use paperwick_api::id::FighterId;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::effect::{Colors, Wake};
use paperwick_query::open;
use paperwick_state::fight::{Fight, Projectile};
use paperwick_state::fighter::{Facing, Fighter};
use paperwick_state::vfx::{Burst, Shedder, Source, Vfx};
use smallvec::SmallVec;

use super::bursts;
use crate::effects::kite;

pub fn wake_of(shedder: Shedder, content: &Content) -> Option<&Wake> {
    let (effects, props) = (&content.effects, &content.effects.props);
    match shedder {
        Shedder::Subject(cue) => effects.of_cues.get(cue)?.wake.as_ref().map(|(_, wake)| wake),
        Shedder::Projectile(kind) => props.projectiles.get(&kind)?.wake.as_ref(),
        Shedder::Kite => props.kitestring.kite.wake.as_ref(),
        Shedder::Hazard(id) => props.of_hazard(&content.hazards.get(id)?.prop?)?.wake.as_ref(),
        Shedder::Shadowplay => Some(&props.shadowplay),
        Shedder::Soaked => Some(&props.soaked),
        Shedder::Rank(rank) => effects.ranks.signs.get(rank)?.prop.wake.as_ref(),
    }
}

pub fn fighter_colors(fighter: &Fighter, content: &Content) -> Colors {
    bursts::colors_of(Some(paperwick_query::world::rig_of(fighter, content)), content)
}

pub fn projectile_colors(projectile: &Projectile, content: &Content) -> Colors {
    let props = &content.effects.props;
    match content.kinds.get(projectile.owner_kind) {
        _ if projectile.returned_to.is_some() => props.returned,
        Some(archer) if !archer.stances.is_empty() => bursts::colors_of(Some(archer.look(1).rig), content),
        _ => props.sent,
    }
}

fn way(facing: Facing) -> Vec2 {
    vec2(facing.sign(), 0.0)
}

/// The feet of a fighter or of its body, and the way that it faces or was thrown.
fn whereabouts(vfx: &Vfx, fight: &Fight, id: FighterId) -> Option<(Vec2, Vec2)> {
    fight.fighter(id).map(|fighter| (fighter.position, way(fighter.facing))).or_else(|| {
        let remains = vfx.bodies.iter().find(|remains| remains.id == id)?;
        Some((remains.pieces.first()?.position, way(remains.way)))
    })
}

struct Shedding<'a> {
    vfx: &'a mut Vfx,
    content: &'a Content,
}

pub(super) fn shed(vfx: &mut Vfx, fight: &Fight, content: &Content) {
    let mut shedding = Shedding { vfx, content };
    let hero = fight.hero();
    if hero.is_standing() && !hero.is_hidden() {
        (0..=content.rules.rank(hero.flow.level)).for_each(|rank| shedding.by(Shedder::Rank(rank), hero));
    }
    if let Some((cast, _)) = open::shadow_play(fight, content) {
        shedding.at(
            Shedder::Shadowplay,
            fight.camera.centre,
            way(cast.facing),
            content.effects.staging.colors,
        );
    }
    // What is held still would pile its wake up in one place.
    if !fight.held {
        shedding.of_fighters(fight);
        shedding.of_things_in_flight(fight);
    }
}

impl Shedding<'_> {
    fn of_fighters(&mut self, fight: &Fight) {
        let effects = &self.content.effects.of_cues;
        let shedders: SmallVec<[_; 16]> = (self.vfx.bursts.iter())
            .filter_map(|burst| {
                let Source::Cue(cue) = burst.source else { return None };
                let (lasts, _) = effects.get(cue)?.wake.as_ref()?;
                let (at, direction) =
                    whereabouts(self.vfx, fight, burst.subject.filter(|_| burst.age <= *lasts)?)?;
                Some((cue, at, direction, Colors { light: burst.light, dye: burst.dye }))
            })
            .collect();
        for (cue, at, direction, colors) in shedders {
            self.at(Shedder::Subject(cue), at, direction, colors);
        }
        for fighter in &fight.fighters {
            if open::dripping(fighter, self.content).is_some() {
                self.by(Shedder::Soaked, fighter);
            }
            if kite::is_carrying(fighter, self.content) {
                self.by(Shedder::Kite, fighter);
            }
        }
    }

    fn of_things_in_flight(&mut self, fight: &Fight) {
        let plain = self.content.effects.staging.colors;
        for shot in &fight.projectiles {
            let (direction, colors) =
                (shot.velocity.normalize_or(Vec2::X), projectile_colors(shot, self.content));
            self.at(Shedder::Projectile(shot.kind), shot.position, direction, colors);
        }
        for (placed, _) in open::hazards(fight, self.content) {
            self.at(Shedder::Hazard(placed.hazard), placed.at, way(placed.facing), plain);
        }
    }

    fn by(&mut self, shedder: Shedder, fighter: &Fighter) {
        self.at(shedder, fighter.position, way(fighter.facing), fighter_colors(fighter, self.content));
    }

    fn at(&mut self, shedder: Shedder, at: Vec2, direction: Vec2, colors: Colors) {
        if let Some(wake) = wake_of(shedder, self.content).filter(|wake| wake.is_due(self.vfx.clock)) {
            let burst = bursts::at(Source::Wake(shedder), at, direction, colors);
            bursts::start(self.vfx, Burst { length: wake.length(), ..burst });
        }
    }
}
