//! Repeatable noise: paper fibre for the painter, and the pattern in which paper tears and burns.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, vec2};

/// The side of the fibre and damage tiles, in texels.
pub const TILE: usize = 256;

/// From 0 to 1, unrelated for any two arguments.
pub fn hash(a: u32, b: u32) -> f32 {
    let mut bits = a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, smooth over about one unit. It repeats after `period`, a power of two.
pub fn smooth(at: Vec2, period: u32, seed: u32) -> f32 {
    let (cell, within) = (at.floor(), at - at.floor());
    let ease = within * within * (3.0 - 2.0 * within);
    let corner = |right: u32, down: u32| {
        let wrap = |value: f32, step: u32| (value as i32 as u32).wrapping_add(step) & (period - 1);
        hash(wrap(cell.x, right) | wrap(cell.y, down) << 16, seed)
    };
    let row = |down| corner(0, down) + (corner(1, down) - corner(0, down)) * ease.x;
    let top = row(0);
    (top + (row(1) - top) * ease.y) * 2.0 - 1.0
}

/// Noise that tiles, with features of each of `sizes` texels at the given strengths.
fn layered(texel: usize, sizes: &[(u32, f32)], seed: u32) -> f32 {
    let at = vec2((texel % TILE) as f32, (texel / TILE) as f32);
    let layer =
        |&(size, strength): &(u32, f32)| smooth(at / size as f32, TILE as u32 / size, seed + size) * strength;
    sizes.iter().map(layer).sum()
}

fn texel(x: i32, y: i32) -> usize {
    (y as usize % TILE) * TILE + x as usize % TILE
}

pub fn prepare() {
    LazyLock::force(&DAMAGE);
    LazyLock::force(&FIBRE);
}

/// Cloudy pulp with loose strands in it.
static FIBRE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut tile: Vec<f32> =
        (0..TILE * TILE).map(|texel| layered(texel, &[(16, 0.35), (4, 0.25)], 1)).collect();
    for strand in 0..900 {
        let random = |what| hash(strand, what);
        let mut at = vec2(random(0), random(1)) * TILE as f32;
        let (mut heading, curl) = (random(2) * TAU, (random(3) - 0.5) * 0.12);
        let (length, weight) = (8 + (random(4) * 26.0) as u32, random(5) * 1.5 - 0.6);
        for step in 0..length {
            let taper = (step as f32 / length as f32 * TAU / 2.0).sin();
            for (texel, share) in around(at) {
                tile[texel] += weight * taper * share;
            }
            heading += curl;
            at += Vec2::from_angle(heading);
        }
    }
    tile
});

/// The four texels around a point, and how near it is to each.
fn around(at: Vec2) -> [(usize, f32); 4] {
    let (cell, Vec2 { x: right, y: down }) = (at.floor(), at - at.floor());
    let (x, y) = (cell.x as i32 % TILE as i32, cell.y as i32 % TILE as i32);
    [
        (texel(x, y), (1.0 - right) * (1.0 - down)),
        (texel(x + 1, y), right * (1.0 - down)),
        (texel(x, y + 1), (1.0 - right) * down),
        (texel(x + 1, y + 1), right * down),
    ]
}

/// From about -1 to 1: how much more light than usual the paper lets through at a point in view units.
pub fn fibre(at: Vec2) -> f32 {
    around(at * 2.0).iter().map(|&(texel, share)| FIBRE[texel] * share).sum()
}

/// A tile whose red says at what `torn` a texel rips open, and whose green at what `eaten` it goes.
pub static DAMAGE: LazyLock<Vec<[u8; 4]>> = LazyLock::new(damage);

fn damage() -> Vec<[u8; 4]> {
    const RIPS_ACROSS: u32 = 7;
    const REACH: i32 = 40;
    let fray: Vec<f32> = (0..TILE * TILE).map(|texel| layered(texel, &[(8, 1.9), (2, 0.6)], 7)).collect();
    let mut rips = vec![2.0_f32; TILE * TILE];
    for rip in 0..RIPS_ACROSS * RIPS_ACROSS {
        let random = |what| hash(rip, what);
        let cell = vec2((rip % RIPS_ACROSS) as f32 + random(0), (rip / RIPS_ACROSS) as f32 + random(1));
        let centre = (cell * TILE as f32 / RIPS_ACROSS as f32).as_ivec2();
        let (along, onset) = (Vec2::from_angle(random(2) * TAU), random(3) * 0.6);
        for (x, y) in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y))) {
            let (texel, offset) = (texel(centre.x + x, centre.y + y), vec2(x as f32, y as f32));
            let across = offset.perp_dot(along) + fray[texel] * 1.6;
            rips[texel] = rips[texel].min(onset + offset.dot(along).abs() / 26.0 + across.abs() / 7.5);
        }
    }
    let byte = |value: f32| (value * 255.0 + 0.5) as u8;
    let burn = |texel| 0.5 + layered(texel, &[(32, 0.38), (16, 0.17), (4, 0.07)], 3);
    (0..TILE * TILE).map(|texel| [byte(rips[texel] / 2.0), byte(burn(texel)), 0, 255]).collect()
}
