//! The Long Night's part of the HUD: where the floats are on the river, what is written on them, and where to go.

mod cards;
pub mod chart;

use std::f32::consts::PI;

pub use cards::areas;
use paperwick_api::id::GameId;
use paperwick_api::night::{Channel, Stop};
use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::interface::Word;
use paperwick_content::schema::Line;
use paperwick_query::modes::night::{self, river};
use paperwick_state::night::Night;

use super::notices::BANNER;
use super::{Display, wash};
use crate::widgets::{Area, Pen, come_and_go, shape};

const RIBS: Area = Area::new(28.0, 110.0, 330.0, 38.0);
const ERRAND: Area = Area::new(140.0, BANNER.max.y + 8.0, 1000.0, 40.0);
/// A fight's errand is up for this many ticks.
const ERRAND_LASTS: f32 = 330.0;

/// The arena of the fight that comes after so many, and its number there.
pub fn whereabouts(fights_behind: u32, content: &Content) -> String {
    let (reach, words) = (night::reach(fights_behind, content), &content.interface.words);
    let title = &content.arenas[reach.arena].title;
    if fights_behind >= river(content).length() {
        return words.fill(Word::FightsBeyond, &[title, &(fights_behind + 1)]);
    }
    words.fill(Word::FightOf, &[title, &(river(content).place(fights_behind).1 + 1), &(reach.fights + 1)])
}

/// The kind of fight, or the boss, that a channel leads to after so many.
pub fn title_of<'a>(channel: &Channel, fights_behind: u32, content: &'a Content) -> &'a str {
    let boss = &night::reach(fights_behind, content).boss;
    match channel.fight {
        Some(name) => content.games.get(GameId::named(&name)).map_or("", |game| &game.title),
        None => &content.kinds[boss.kind].look(boss.tier + fights_behind / river(content).length()).title,
    }
}

/// There is room to name this many of the things that are unlocked at once.
const NAMED: usize = 2;

/// What these deeds unlock, if anything.
pub fn unlocked(done: impl Iterator<Item = Name>, content: &Content) -> Option<String> {
    let (done, words) = (Vec::from_iter(done), &content.interface.words);
    let lines = content.lines.iter().filter(|(_, line)| line.deed.is_some_and(|it| done.contains(&it)));
    let deeds = river(content).deeds.iter().filter(|deed| done.contains(&deed.name));
    let dyes = deeds.filter_map(|deed| Some(words.fill(Word::DyeName, &[&deed.dye.as_ref()?.1])));
    let mut gains = Vec::from_iter(dyes.chain(lines.map(|(_, line)| line.title.clone())));
    if gains.len() > NAMED {
        let more = gains.len() - NAMED;
        gains.truncate(NAMED);
        gains.push(format!("+{more}"));
    }
    (!gains.is_empty()).then(|| words.fill(Word::Unlocked, &[&gains.join("; ")]))
}

/// A line's lantern.
pub fn badge(pen: &mut Pen, at: Vec2, height: f32, line: &Line) {
    let angle = pen.sway(at.x * 0.02);
    pen.lantern(at, height, angle, 1.0, line.color);
    pen.stamp(line.emblem, at, height / 64.0, angle, pen.colors.ink);
}

impl Display<'_> {
    pub(super) fn night(&self, pen: &mut Pen, night: &Night) {
        let content = self.scene.content;
        for (place, person) in self.fight.people().enumerate() {
            let row = RIBS.moved(vec2(0.0, 40.0 * place as f32));
            let lines = person.marks.lines.iter().map(|&line| &content.lines[line]);
            self.part(pen, row, |pen| {
                for (rib, line) in lines.filter(|line| line.vow_worth().is_none()).enumerate() {
                    badge(pen, row.after(38.0 * rib as f32).left(34.0).centre(), 34.0, line);
                }
            });
        }
        self.goal(pen);
        let Some(game) = self.fight.game.filter(|_| night.voyage.stop == Stop::Fight) else { return };
        let shown = come_and_go(self.scene.age(night.age, false) - 20.0, ERRAND_LASTS, 16.0);
        pen.layer(shown, Vec2::ZERO, |pen| {
            self.part(pen, ERRAND, |pen| {
                wash(pen, ERRAND);
                let lettering = pen.body(pen.colors.cream).centred().rimmed(pen.colors.night);
                pen.text(ERRAND.inset(16.0, 0.0), lettering, &content.games[game].about);
            });
        });
    }

    /// An arrow over where the fight wants the player, or at the picture's edge on the way there.
    fn goal(&self, pen: &mut Pen) {
        let hero = self.fight.people().find(|it| it.is_standing()).unwrap_or(self.fight.hero());
        let Some((goal, near)) = night::goal(self.fight, hero, self.scene.content) else { return };
        if hero.position.distance(goal) < near || !paperwick_query::open::can_harm(self.fight) {
            return;
        }
        let (at, (min, max)) =
            (self.to_view.transform_point2(goal - vec2(0.0, 310.0)), pen.viewpoint.corners());
        let x = at.x.clamp(min.x + 60.0, max.x - 60.0);
        let angle = if x == at.x {
            PI / 2.0
        } else if at.x < x {
            PI
        } else {
            0.0
        };
        let at = vec2(x, at.y.max(240.0)) + Vec2::from_angle(angle) * 140.0 * pen.sway(0.0);
        pen.glow(Area::around(at, 120.0, 120.0), pen.colors.gold.faded(0.4));
        pen.stamp(shape::ARROW, at, 2.7, angle, pen.colors.night);
        pen.stamp(shape::ARROW, at, 2.1, angle, pen.colors.gold);
    }

    /// What the banner says, its age, and whether it is a call to fight.
    pub(super) fn night_call(&self, pen: &Pen, night: &Night) -> (String, f32, bool) {
        let (age, channel) = (self.scene.age(night.age, false), &night.voyage.channel);
        match night.voyage.stop {
            // A boss's own bar announces it.
            Stop::Fight if channel.fight.is_none() => (String::new(), -1.0, true),
            Stop::Fight => (title_of(channel, night.scene, self.scene.content).into(), age - 14.0, true),
            _ => (
                pen.phrase(if channel.prize.is_some() { Word::WaveClear } else { Word::Forfeit }).into(),
                age,
                false,
            ),
        }
    }
}
