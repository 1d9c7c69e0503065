//! For a fight with more than one of the five: who is who over their heads, and a plaque for each person.

use std::f32::consts::FRAC_PI_2;

use paperwick_api::event::Role;
use paperwick_api::input::Action;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_content::schema::MECHANIC_SLOT;
use paperwick_query::abilities;
use paperwick_query::modes::relight;
use paperwick_state::contest::Contest;
use paperwick_state::fighter::{Fighter, Team};

use super::hero::{health, posture};
use super::{Display, banner, wash};
use crate::widgets::{Area, Lettering, Pen, shape};

const PLAQUE: Area = Area::new(0.0, 614.0, 290.0, 98.0);

impl Display<'_> {
    /// People last, so that nothing covers the tag by which one finds oneself.
    pub(super) fn over_players(&self, pen: &mut Pen) {
        if self.fight.players().nth(1).is_none() {
            return;
        }
        let players = self.fight.fighters.iter().zip(&self.bodies).filter(|(it, _)| it.role == Role::Player);
        for (fighter, body) in players.rev() {
            if !fighter.is_standing() {
                self.over_the_fallen(pen, fighter, *body);
            } else if !fighter.is_broken() && !paperwick_query::open::is_lost(self.fight, fighter) {
                // Clear of the flame of its rank, however far the camera has drawn back.
                self.over_player(
                    pen,
                    fighter,
                    body.at(0.5, 0.0) - vec2(0.0, 6.0 + 70.0 * self.to_view.x_axis.length()),
                );
            }
        }
    }

    fn over_player(&self, pen: &mut Pen, fighter: &Fighter, over: Vec2) {
        let (colors, banner) = (pen.colors, banner(self.scene.run, fighter.team, self.scene.content));
        let mut tag = over;
        if !self.is_duel() {
            let usual = banner.map_or(colors.paper, |banner| banner.badge.color);
            let (bar, color) = (Area::around(over, 46.0, 5.0), self.light_of(pen, fighter, usual));
            pen.fill(bar.inset(-1.5, -1.5), colors.night.faded(0.8), colors.night.faded(0.8));
            pen.fill(bar.left(46.0 * fighter.health.share()), color, color);
            tag.y -= 32.0;
        }
        if let Some(banner) = banner {
            // One side's emblem is dark on a lit disc, and the other's lit on a dark one.
            let is_sun = std::ptr::eq(banner, &self.scene.content.interface.company.sun);
            let (ground, ink) =
                if is_sun { (banner.badge.color, colors.ink) } else { (colors.night, banner.badge.color) };
            let at = over - vec2(0.0, 20.0);
            pen.disc(at, 30.0, ground);
            pen.stamp(banner.badge.emblem, at, 0.6, 0.0, ink);
            tag.y -= 30.0;
        }
        let is_mirror = self.fight.players().all(|player| player.kind == fighter.kind);
        let is_needed = !self.is_duel() || is_mirror || self.fight.people().nth(1).is_some();
        if let Some(player) = fighter.player().filter(|_| is_needed) {
            let at = tag + vec2(0.0, 3.0 * libm::sinf(pen.seconds * 4.0));
            pen.stamp(shape::ARROW, at + vec2(0.0, 21.0), 0.8, FRAC_PI_2, pen.style.players[player % 4]);
            pen.player_tag(at, player, 0.9);
        }
    }

    /// A lantern that fills as a friend relights it, and the button for that while a person could.
    fn over_the_fallen(&self, pen: &mut Pen, fallen: &Fighter, body: Area) {
        let (content, colors, at) = (self.scene.content, pen.colors, body.at(0.5, 1.0) - vec2(0.0, 84.0));
        if !relight::can_be_relit(fallen, self.fight, content) {
            if matches!(self.fight.contest, Contest::Siege(it) if !it.alone)
                && relight::is_out_for_good(fallen, content)
            {
                let lettering = pen.body(colors.cream).centred().rimmed(colors.night);
                pen.text(Area::around(at, 240.0, 36.0), lettering, pen.phrase(Word::NoLightLeft));
            }
            return;
        }
        let share = fallen.ember.tended.fraction_of(relight::takes(fallen, content));
        pen.glow(Area::around(at, 90.0, 90.0), colors.ember.faded(0.3 + 0.3 * pen.flicker(0.0)));
        pen.lantern(at, 42.0, pen.sway(0.0) * 3.0, share.min(0.99), colors.gold);
        match fallen.player() {
            Some(player) => pen.player_tag(at - vec2(0.0, 42.0), player, 0.75),
            None => pen.stamp(shape::FLAME, at, 0.6, 0.0, colors.cream),
        }
        let is_near =
            |person: &Fighter| person.position.distance(fallen.position) < content.modes.relight.reach * 3.0;
        let can_help =
            |person: &&Fighter| person.team == fallen.team && person.is_standing() && is_near(person);
        if let Some(helper) = self.fight.people().find(can_help).and_then(Fighter::player) {
            let (area, lettering) =
                (Area::around(body.at(0.5, 1.0) + vec2(0.0, 24.0), 220.0, 34.0), pen.small(colors.cream));
            pen.prompt(
                area,
                0.5,
                &[pen.player_cap(helper, Action::Down)],
                lettering.rimmed(colors.night),
                pen.phrase(Word::Relight),
                false,
            );
        }
    }

    pub(super) fn plaques(&self, pen: &mut Pen) {
        let mut people: Vec<_> =
            self.fight.players().enumerate().filter(|(_, it)| it.player().is_some()).collect();
        people.sort_by_key(|(_, person)| person.team == Team::Cold);
        let pitch = (VIEW.x - 48.0 - PLAQUE.size().x) / (people.len() - 1).max(1) as f32;
        for (place, (order, person)) in people.into_iter().enumerate() {
            let area = PLAQUE.moved(vec2(24.0 + pitch * place as f32, 0.0));
            self.part(pen, area, |pen| self.plaque(pen, area, order, person));
        }
    }

    fn plaque(&self, pen: &mut Pen, area: Area, order: usize, person: &Fighter) {
        let (content, colors) = (self.scene.content, pen.colors);
        wash(pen, area.inset(22.0, 4.0));
        let top = area.strip(2.0, 34.0);
        pen.player_tag(top.left(38.0).centre(), person.player().unwrap_or(0), 0.9);
        let rank = content.rules.rank(person.flow.level);
        let letter = Lettering::brush(30.0, pen.style.ranks[rank]).rimmed(colors.night).centred();
        pen.text(top.right(48.0), letter, &content.rules.ranks[rank].letter);
        let tube = top.after(50.0).left(186.0).strip(3.0, 18.0);
        if self.is_duel() {
            // Its health is in the sky, so here is its Flow.
            health(
                pen,
                tube,
                person.flow.level / content.rules.flow.most,
                Default::default(),
                pen.style.ranks[rank],
            );
        } else {
            let trail = self.attempt.hud.healths.get(order).copied().unwrap_or_default();
            health(pen, tube, person.health.share(), trail, self.light_of(pen, person, colors.paper));
            posture(pen, tube.at(0.0, 1.0) + vec2(0.0, 8.0), tube.size().x, person.posture.share());
        }
        let row = area.strip(48.0, 44.0);
        self.mechanic_state(pen, row.left(104.0).after(6.0), person, 24.0);
        for ability in content.kinds[person.kind]
            .kit
            .iter()
            .filter(|it| it.slot < MECHANIC_SLOT && !abilities::is_barred(person, it))
        {
            let (emblem, color) = super::hero::badge(pen, ability);
            let at = row.after(110.0 + 36.0 * ability.slot as f32).left(36.0).centre();
            let (cooled, is_ready) =
                (abilities::rested(person, ability), abilities::is_ready(person, ability, content));
            pen.lantern(at, 36.0, 0.0, if is_ready { 1.0 } else { cooled * 0.9 }, color);
            pen.stamp(
                emblem,
                at,
                0.55,
                0.0,
                if is_ready { colors.ink } else { colors.faint_cream.faded(0.6) },
            );
        }
    }
}
