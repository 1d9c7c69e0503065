//! Bodies and their pieces: thrown, tumbling, and come to rest by the surface rule. No rule reads them.

mod cut;
mod picture;

use std::f32::consts::PI;

use paperwick_api::event::Event;
use paperwick_api::time::{TICK, Ticks};
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::{Bones, extent};
use paperwick_content::schema::{Arena, Hull, PieceRule, Step, Tumble, Way};
use paperwick_query::cues;
use paperwick_query::report::{Kill, Report};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Facing;
use paperwick_state::random::Random;
use paperwick_state::remains::{Body, Piece, Stiff};
use paperwick_state::vfx::Vfx;
pub use picture::draw_bodies;

/// Slower than this, in pixels a second, a piece neither bounces nor counts as moving.
const STILL: f32 = 12.0;
const SOFT_LANDING: f32 = 220.0;

/// What bodies move among.
struct Deck<'a> {
    arena: &'a Arena,
    content: &'a Content,
    random: &'a mut Random,
    report: &'a mut Report,
}

pub fn step(vfx: &mut Vfx, fight: &Fight, content: &Content, report: &mut Report) {
    if report.deck_cleared {
        vfx.bodies.clear();
    }
    vfx.bodies.iter_mut().for_each(begin_tick);
    vfx.bodies.extend(report.kills.iter().map(|kill| body_of(kill, content)));
    if !fight.held {
        let arena = &content.arenas[fight.arena];
        settle(&mut vfx.bodies, &mut Deck { arena, content, random: &mut vfx.random, report });
    }
}

fn body_of(kill: &Kill, content: &Content) -> Body {
    let &Kill { id, elite, finisher, way, feet: origin, .. } = kill;
    let rig = content.kinds[kill.kind].look(kill.tier).rig;
    let piece = Piece { position: origin, previous: origin, ..Piece::default() };
    let pieces = content.finishers.get(finisher).1.pieces.iter().map(|_| piece.clone()).collect();
    let cut = cut::line(kill, rig, content);
    Body { id, rig, elite, finisher, way, origin, cut, age: Ticks::ZERO, flash: true, pieces }
}

fn begin_tick(remains: &mut Body) {
    remains.flash = false;
    for piece in &mut remains.pieces {
        piece.previous = piece.position;
        if let Some(stiff) = &mut piece.stiff {
            stiff.previous_angle = stiff.angle;
        }
    }
}

/// Whether edited content still describes these remains.
pub fn can_show(remains: &Body, content: &Content) -> bool {
    content.figures.rigs.contains(remains.rig)
        && content.finishers.get(remains.finisher).1.pieces.len() == remains.pieces.len()
}

fn settle(all: &mut Vec<Body>, deck: &mut Deck) {
    let rules = &deck.content.finishers;

    all.retain_mut(|remains| {
        let mut pieces = std::mem::take(&mut remains.pieces);
        for (index, (piece, rule)) in pieces.iter_mut().zip(&rules.get(remains.finisher).1.pieces).enumerate()
        {
            if !piece.resting
                && let Some((y, surface_y)) = advance(deck, remains, piece, rule)
            {
                piece.resting = true;
                if index == 0 {
                    deck.report.add_before_the_end(Event::Rest {
                        id: remains.id,
                        x: piece.position.x,
                        y,
                        surface_y,
                    });
                }
            }
        }
        remains.pieces = pieces;
        remains.age.advance();
        remains.age < rules.remains.lasts
    });
}

/// If the piece has just come to rest, gives the y of its lowest point and of the surface under it.
fn advance(deck: &mut Deck, remains: &Body, piece: &mut Piece, rule: &PieceRule) -> Option<(f32, f32)> {
    if piece.stiff.is_some() {
        return tumble(deck, piece);
    }
    let (figures, facing) = (&deck.content.figures, remains.way.opposite().sign());
    let rig = &figures.rigs[remains.rig];
    let showing = figures.showing(rule, rig, remains.age.0 as f32);
    let side = rule.part.side(remains.cut);
    // Dearer than all the rest of a tick, and seldom needed.
    let hull = || showing.hull(rig, Bones::of_part(rule.part), facing, side).unwrap_or_default();
    let step = rule.step_at(remains.age);
    if let (None, Some(launch)) = (step, &rule.tumble) {
        stiffen(deck, remains, piece, rule, launch, hull());
        return tumble(deck, piece);
    }
    if let Some((step, elapsed)) = step {
        pose(deck, remains, piece, step, elapsed, hull);
    }
    // A posed body stands on its feet, so only its sides come from its outline.
    let falls = step.is_none_or(|(step, _)| step.way == Way::Falling);
    let (left, right) = showing.span(rig, Bones::of_part(rule.part), facing, side);
    let reach = Reach { left, right, below: 0.0 };
    let surface_y = fall(deck, piece, reach, falls, 0.0);
    (step.is_none() && is_still(piece)).then_some((piece.position.y, surface_y))
}

fn pose(
    deck: &mut Deck,
    remains: &Body,
    piece: &mut Piece,
    step: &Step,
    elapsed: Ticks,
    hull: impl Fn() -> Hull,
) {
    let (arena, way) = (deck.arena, vec2(remains.way.sign(), 0.0));
    match step.way {
        Way::Falling if elapsed.is_zero() => piece.velocity += step.throw * vec2(way.x, 1.0),
        Way::Falling => {}
        Way::Held => piece.velocity = Vec2::ZERO,
        Way::ToWall { height, cue } => {
            let hull = &hull();
            let wall = if remains.way == Facing::Left { 0.0 } else { arena.width };
            let mark = vec2(wall - way.x * extent(hull, way), remains.origin.y - height);
            let left = step.ticks - elapsed;
            piece.velocity = (mark - piece.position) / left.seconds();
            if let Some(cue) = cue.filter(|_| left == Ticks(1)) {
                deck.report.cue_at(cue, vec2(wall, mark.y - extent(hull, -Vec2::Y) / 2.0), way).rig =
                    Some(remains.rig);
            }
        }
    }
}

fn stiffen(
    deck: &mut Deck,
    remains: &Body,
    piece: &mut Piece,
    rule: &PieceRule,
    launch: &Tumble,
    hull: Hull,
) {
    let middle = hull.iter().sum::<Vec2>() / hull.len() as f32;
    let hull = hull.map(|point| point - middle);
    let height = |angle: &f32| extent(&hull, down_at(*angle)) + extent(&hull, -down_at(*angle));
    let flat = (0..24)
        .map(|step| step as f32 * PI / 24.0)
        .min_by(|a, b| height(a).total_cmp(&height(b)))
        .unwrap_or(0.0);
    let (spread, random) = (deck.content.finishers.remains.spread, &mut *deck.random);
    let mut varied = || 1.0 + random.between(-spread, spread);
    let apart = rule.part.side(remains.cut).map_or(Vec2::ZERO, |side| side.normal * launch.part);
    piece.velocity = launch.throw * vec2(remains.way.sign() * varied(), varied()) + apart;
    // Halves that stand side by side fall away from each other.
    let roll = if apart.x.abs() > apart.y.abs() { apart.x.signum() } else { remains.way.sign() };
    piece.stiff = Some(Stiff {
        middle,
        hull,
        flat,
        spin: launch.spin.to_radians() * roll * varied(),
        ..Stiff::default()
    });
    (piece.position, piece.below) = (piece.position + middle, -middle.y);
    piece.previous += middle;
}

fn tumble(deck: &mut Deck, piece: &mut Piece) -> Option<(f32, f32)> {
    let (rules, mut stiff) = (&deck.content.finishers.remains, piece.stiff?);
    // On the deck it topples on to whichever flat side its spin is carrying it towards. Looking a whole
    // `1 / topple` ahead would feed the spin, and it would roll for ever.
    let ahead = stiff.angle + stiff.spin * 0.6 / rules.topple;
    let off = stiff.flat + libm::roundf((ahead - stiff.flat) / PI) * PI - stiff.angle;
    if piece.down {
        stiff.spin += (off * rules.topple - stiff.spin) * 0.2;
    }
    stiff.angle += stiff.spin * TICK;
    piece.stiff = Some(stiff);
    let down = down_at(stiff.angle);
    let reach = Reach {
        left: extent(&stiff.hull, down.perp()),
        right: extent(&stiff.hull, -down.perp()),
        below: extent(&stiff.hull, down),
    };
    let surface_y = fall(deck, piece, reach, true, rules.bounce);
    (is_still(piece) && off.abs() < 0.02 && stiff.spin.abs() < 0.3)
        .then_some((piece.position.y + reach.below, surface_y))
}

/// Straight down, as a piece that is turned by `angle` has it.
fn down_at(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    vec2(sin, cos)
}

/// How far a piece reaches from its position.
#[derive(Clone, Copy)]
struct Reach {
    left: f32,
    right: f32,
    below: f32,
}

/// Moves a piece one tick within the arena, and gives the y of the surface that it is over.
fn fall(deck: &mut Deck, piece: &mut Piece, reach: Reach, has_weight: bool, bounce: f32) -> f32 {
    let (arena, finishers) = (deck.arena, &deck.content.finishers);
    let rules = &finishers.remains;
    let from_y = piece.position.y + piece.below;
    piece.below = reach.below;
    if has_weight {
        piece.velocity.y += rules.gravity * TICK;
    }
    piece.position += piece.velocity * TICK;
    let inside = piece.position.x.max(reach.left).min(arena.width - reach.right).clamp(0.0, arena.width);
    if inside != piece.position.x {
        piece.velocity.x = piece.velocity.x.abs() * bounce * (inside - piece.position.x).signum();
        piece.position.x = inside;
    }
    piece.position.y = piece.position.y.max(arena.ceiling);

    let surface = arena.surface_below(piece.position.x, from_y - finishers.surface_slack);
    let (was_down, depth) = (piece.down, piece.position.y + reach.below - surface.y);
    // One that is toppling keeps to the deck as its lowest point lifts.
    let clings = was_down && piece.velocity.y >= 0.0 && depth > -finishers.surface_slack / 2.0 && has_weight;
    piece.down = clings || depth >= 0.0 && (piece.velocity.y >= 0.0 || surface.y == arena.ground);
    if piece.down {
        let impact = piece.velocity.y;
        piece.position.y -= depth;
        piece.velocity.y = if impact > SOFT_LANDING { -impact * bounce } else { impact.min(0.0) };
        piece.velocity.x -= piece.velocity.x.clamp(-rules.friction * TICK, rules.friction * TICK);
        if impact > SOFT_LANDING {
            deck.report.cue_at(cues::PIECE_LAND, vec2(piece.position.x, surface.y), -Vec2::Y);
        }
    }
    surface.y
}

fn is_still(piece: &Piece) -> bool {
    piece.down && piece.velocity.length_squared() < STILL * STILL
}
