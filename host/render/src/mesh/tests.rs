//! Painting, packing and batching, with shapes of the tests' own.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use glam::vec2;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Align, Face, Finish, Light, RibbonPoint, RibbonStyle, Sprite, TextStyle};
use proptest::prelude::*;

use super::text::first_line;
use super::*;
use crate::paint::{Painting, paint};
use crate::paint_pool::{Filled, Order};

const SQUARE: &str = "M -20 -20 H 20 V 20 H -20 Z";
const BLOCK: ShapeId = ShapeId::named("block");
const WINDOW: (u32, u32) = (1280, 720);

fn shape(coats: &str) -> Shape {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(&format!("(coats: [{}])", coats.replace("SQUARE", &format!("\"{SQUARE}\"")))).unwrap()
}

fn block(color: &str) -> Shape {
    shape(&format!("Fill(path: SQUARE, color: \"{color}\")"))
}

fn texel(painting: &Painting, x: f32, y: f32) -> [u8; 4] {
    let at = ((vec2(x, y) - painting.origin) * painting.density).as_uvec2();
    painting.image.at(at.x, at.y)
}

fn mesher() -> Mesher {
    let mut mesher = Mesher::new(2048);
    mesher.set_shapes(vec![(BLOCK, block("#ffffff"))]);
    mesher
}

fn stamp(x: f32, scale: f32) -> Sprite {
    Sprite::new(BLOCK, Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, vec2(x, 360.0)))
}

fn built(mesher: &mut Mesher, draw: impl FnOnce(&mut DrawList)) -> Vec<Shader> {
    let mut list = DrawList::default();
    draw(&mut list);
    mesher.build(&list, Screen::new(WINDOW));
    let shader = |step: &Step| if let Step::Stamp { shader, .. } = step { Some(*shader) } else { None };
    mesher.mesh.steps.iter().filter_map(shader).collect()
}

#[test]
fn a_disc_has_its_true_area_and_a_clear_border_at_any_density() {
    let disc = shape(r##"Fill(path: "M -10 0 a 10 10 0 1 1 20 0 a 10 10 0 1 1 -20 0 Z", color: "#ffffff")"##);
    for density in [0.75, 1.5, 4.5] {
        let full = paint(&disc, density);
        for Painting { image, density, .. } in [full.halved(), full] {
            let area =
                image.pixels.iter().map(|texel| f32::from(texel[3]) / 255.0).sum::<f32>() / density.powi(2);
            assert!((area / 314.16 - 1.0).abs() < 0.04, "{area} at {density}");
            let inner = image.crop((1, 1), (image.width - 2, image.height - 2));
            assert_eq!(inner.padded(1), image);
        }
    }
}

#[test]
fn paper_is_brightest_at_its_candle_and_darkest_at_its_frame() {
    let paper =
        paint(&shape(r##"Paper(path: SQUARE, color: "#ffe0a0", shade: "#a03010", heart: (8, 0))"##), 3.0);
    let green = [8.0, -6.0, -17.0, -20.0].map(|x| texel(&paper, x, 0.0)[1]);
    assert!(green.is_sorted_by(|a, b| a > b) && green[0] > 215 && green[3] < 30, "{green:?}");
}

#[test]
fn dye_is_lit_with_its_paper_and_stays_on_it() {
    let coats = r##"Paper(path: SQUARE, color: "#ffffff", shade: "#808080"),
        Print(path: "M -90 -5 H 90 V 5 H -90 Z", color: "#2040e0"),
        Fill(path: "M 40 0 h 2 v 2 Z", color: "#ffffff")"##;
    let paper = paint(&shape(coats), 3.0);
    let (heart, edge) = (texel(&paper, 0.0, 0.0), texel(&paper, 17.0, 0.0));
    assert!(heart[2] > heart[0] + 80 && heart[2] > edge[2] + 50, "{heart:?} {edge:?}");
    assert!(texel(&paper, 0.0, 9.0)[0] > 180);
    assert_eq!(texel(&paper, 30.0, 0.0), [0; 4]);
}

#[test]
fn an_edit_repaints_only_the_shape_that_changed() {
    let (mut mesher, other) = (mesher(), ShapeId::named("other"));
    let mut paintings_after = |color| {
        mesher.set_shapes(vec![(other, block(color)), (BLOCK, block("#ffffff"))]);
        built(&mut mesher, |list| {
            [BLOCK, other].into_iter().for_each(|shape| list.sprite(Sprite { shape, ..stamp(99.0, 1.0) }))
        });
        mesher.sprite_cache.painted
    };
    assert_eq!(["#ff0000", "#ff0000", "#00ff00"].map(&mut paintings_after), [2, 2, 3]);
}

#[test]
fn a_frame_too_rich_for_the_largest_atlas_is_drawn_whole_but_coarser() {
    let mut mesher = Mesher::new(512);
    let ids: Vec<ShapeId> = (0..120).map(|index| ShapeId::named(&index.to_string())).collect();
    mesher.set_shapes(ids.iter().map(|&id| (id, block("#ffffff"))).collect());
    built(&mut mesher, |list| {
        ids.iter().for_each(|&shape| list.sprite(Sprite { shape, ..stamp(99.0, 1.0) }))
    });
    assert_eq!(mesher.mesh.indices.len(), 120 * 6);
    assert!(mesher.thrift < 1.0);
}

#[test]
fn endless_edits_never_fill_the_atlas_or_coarsen_the_picture() {
    let mut mesher = Mesher::new(512);
    for edit in 0..200 {
        mesher.set_shapes(vec![(BLOCK, block(&format!("#ff00{edit:02x}")))]);
        built(&mut mesher, |list| list.sprite(stamp(99.0, 1.0)));
        assert_eq!((mesher.mesh.indices.len(), mesher.thrift), (6, 1.0));
    }
}

#[test]
fn a_full_atlas_grows_only_if_dropping_what_is_no_longer_drawn_has_not_helped() {
    let mut mesher = Mesher::new(8192);
    built(&mut mesher, |_| {});
    let side_after_overflow = |_| mesher.make_room().then_some(mesher.atlas.side);
    assert_eq!([1, 2].map(side_after_overflow), [Some(4096), Some(8192)]);
}

/// Fills one order each time that it is let.
#[derive(Clone, Default)]
struct Bench(Arc<Mutex<(VecDeque<Order>, usize)>>);

impl Studio for Bench {
    fn order(&mut self, orders: Vec<Order>) {
        self.0.lock().unwrap().0 = orders.into();
    }

    fn collect(&mut self) -> Option<Filled> {
        let (orders, allowed) = &mut *self.0.lock().unwrap();
        *allowed = allowed.checked_sub(1)?;
        orders.pop_front().map(|order| order.fill())
    }
}

#[test]
fn a_window_draws_sketches_until_the_studio_is_done_and_never_paints_once_all_are_sketched() {
    let (mut mesher, other, bench) = (mesher(), ShapeId::named("other"), Bench::default());
    mesher.set_shapes(vec![(other, block("#ff0000")), (BLOCK, block("#ffffff"))]);
    mesher.paint_in(Box::new(bench.clone()));
    let texels = |mesher: &mut Mesher, shape, window| {
        let mut list = DrawList::default();
        list.sprite(Sprite { shape, ..stamp(99.0, 1.0) });
        mesher.build_live(&list, Screen::new(window));
        (mesher.mesh.vertices[1].place[2] - mesher.mesh.vertices[0].place[2]) * mesher.atlas.side as f32
    };
    let work = |mesher: &mut Mesher, orders| {
        bench.0.lock().unwrap().1 = orders;
        mesher.sprite_cache.paint_ahead();
    };
    assert!(texels(&mut mesher, BLOCK, WINDOW) < 20.0);
    mesher.sprite_cache.sketch_all();
    work(&mut mesher, 1);
    assert!(texels(&mut mesher, BLOCK, WINDOW) > 60.0 && texels(&mut mesher, other, WINDOW) < 20.0);
    work(&mut mesher, 9);
    assert_eq!(mesher.sprite_cache.unfinished(), 0);

    assert!((60.0..70.0).contains(&texels(&mut mesher, other, (2560, 1440))), "the old one stands in");
    work(&mut mesher, 9);
    assert!(texels(&mut mesher, other, (2560, 1440)) > 120.0);
    assert_eq!(mesher.sprite_cache.painted_late, 1);
}

#[test]
fn sprites_light_ribbons_quads_and_text_share_one_draw_call() {
    let shaders = built(&mut mesher(), |list| {
        for x in 0..200 {
            let at = vec2(x as f32 * 6.0, 300.0);
            list.sprite(Sprite { glow: (x % 2) as f32, lit: (x % 3) as f32, ..stamp(at.x, 1.0) });
            let points = [at, at + 9.0].map(|at| RibbonPoint::Along { at, width: 3.0, color: Rgba::WHITE });
            list.ribbon(RibbonStyle { glow: 1.0, soft: x % 2 == 0 }, points);
            list.rectangle(at, at + 20.0, Rgba::WHITE, Rgba::BLACK);
            list.text(at, TextStyle::new(Face::Brush, 30.0, Rgba::WHITE), x);
        }
    });
    assert_eq!(shaders, [Shader::Plain]);
}

#[test]
fn only_what_is_near_a_torn_sprite_pays_for_its_shader() {
    let torn = Sprite { torn: 0.5, ..stamp(99.0, 1.0) };
    let shaders = built(&mut mesher(), |list| {
        list.rectangle(Vec2::ZERO, VIEW, Rgba::BLACK, Rgba::BLACK);
        [torn, stamp(99.0, 1.0), torn, stamp(640.0, 15.0), torn]
            .into_iter()
            .for_each(|sprite| list.sprite(sprite));
    });
    assert_eq!(shaders, [Shader::Flat, Shader::Marked, Shader::Plain, Shader::Marked]);
}

#[test]
fn no_order_of_sprites_makes_many_draw_calls() {
    let shaders = built(&mut mesher(), |list| {
        for _ in 0..300 {
            list.sprite(Sprite { eaten: 0.5, ..stamp(99.0, 1.0) });
            list.sprite(stamp(640.0, 15.0));
            list.rectangle(Vec2::ZERO, VIEW, Rgba::BLACK, Rgba::BLACK);
        }
    });
    assert!(shaders.len() <= 16, "{}", shaders.len());
}

#[test]
fn a_light_reaches_lit_sprites_near_it_and_nothing_else() {
    let mut mesher = mesher();
    built(&mut mesher, |list| {
        for (x, lit) in [(300.0, 1.0), (360.0, 0.0), (900.0, 1.0)] {
            list.sprite(Sprite { tint: Rgba::BLACK, lit, ..stamp(x, 1.0) });
        }
        list.lights.push(Light {
            at: vec2(330.0, 360.0),
            radius: 200.0,
            color: Rgba::new(1.0, 0.0, 0.0, 1.0),
        });
    });
    for vertex in &mesher.mesh.vertices {
        assert_eq!(vertex.color[0] > 0.3, vertex.at().x < 330.0, "{vertex:?}");
        assert_eq!(vertex.color[1], 0.0);
    }
}

#[test]
fn what_is_off_the_picture_or_unknown_makes_no_triangles() {
    let unknown = Sprite { shape: ShapeId::named("unknown"), ..stamp(99.0, 1.0) };
    let sprites = [stamp(-30.0, 1.0), stamp(1310.0, 1.0), stamp(f32::NAN, 1.0), stamp(99.0, 0.0), unknown];
    assert_eq!(built(&mut mesher(), |list| sprites.into_iter().for_each(|sprite| list.sprite(sprite))), []);
}

#[test]
fn text_is_as_wide_as_the_logic_is_told() {
    let (mut mesher, words) = (mesher(), "Hundred-Wick, 1200");
    let width = mesher.viewpoint(Screen::new(WINDOW)).text_width(Face::Body, 40.0, words);
    let style = TextStyle { align: Align::Right, ..TextStyle::new(Face::Body, 40.0, Rgba::WHITE) };
    built(&mut mesher, |list| list.text(vec2(900.0, 300.0), style, words));
    let xs = || mesher.mesh.vertices.iter().map(|vertex| vertex.at().x);
    assert!((xs().fold(f32::MAX, f32::min) - (900.0 - width)).abs() < 3.0);
    assert!((xs().fold(0.0, f32::max) - 900.0).abs() < 3.0);
}

#[test]
fn lines_break_at_spaces_and_newlines_and_inside_a_word_too_long() {
    let lines = |text| {
        let first = |text| first_line(text, Some(8.0), |_| 1.0);
        std::iter::successors(Some(first(text)), |(_, rest)| rest.map(first))
            .map(|line| line.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(lines("one two three\nfour"), ["one two", "three", "four"]);
    assert_eq!(lines("éééééééééé up"), ["éééééééé", "éé up"]);
}

#[test]
fn a_pixel_maps_back_to_the_point_that_is_drawn_there() {
    for (pixels, margin) in
        [((2560, 1440), Vec2::ZERO), ((2520, 1080), vec2(200.0, 0.0)), ((1920, 1200), vec2(0.0, 40.0))]
    {
        let (screen, point) = (Screen::new(pixels), vec2(123.0, 456.0));
        assert!(screen.margin().abs_diff_eq(margin, 0.01));
        assert!(screen.to_view(screen.to_pixels().transform_point2(point)).abs_diff_eq(point, 0.01));
    }
}

#[test]
fn no_number_in_a_list_or_a_shape_breaks_the_mesh() {
    let number = prop_oneof![
        -50.0_f32..900.0,
        Just(0.0),
        Just(f32::NAN),
        Just(f32::INFINITY),
        Just(-1e30),
        Just(1e-30)
    ];
    let mesher = std::cell::RefCell::new(mesher());
    let config = ProptestConfig { cases: 150, failure_persistence: None, ..ProptestConfig::default() };
    let random = proptest::test_runner::TestRng::deterministic_rng(config.rng_algorithm);
    let mut runner = proptest::test_runner::TestRunner::new_with_rng(config, random);
    let outcome = runner.run(&proptest::array::uniform6(number), |[a, b, c, d, e, f]| {
        let coats = format!(
            r##"Paper(path: SQUARE, color: "#ffffff", shade: "#000000", heart: ({a:?}, {b:?}), ribs: (gap: {c:?}, bow: {d:?})),
            Print(color: "#ff0000", pattern: (tile: "M 0 0 h 2 v 2 Z", step: ({e:?}, {f:?}))), Glow(at: (0, 0), radius: 9, color: "#ffffff")"##
        );
        let mesher = &mut *mesher.borrow_mut();
        mesher.set_shapes(vec![(BLOCK, shape(&coats))]);
        built(mesher, |list| {
            list.lights.push(Light { at: vec2(a, b), radius: c, color: Rgba::new(d, e, 1.0, f) });
            list.sprite(Sprite { lit: 1.0, torn: a, ..stamp(300.0, 1.0) });
            list.sprite(Sprite { lit: f, ..Sprite::new(BLOCK, Affine2::from_cols_array(&[a, b, c, d, e, f])) });
            let points = [(a, b), (c, d), (a, b)].map(|at| RibbonPoint::Along { at: at.into(), width: e, color: Rgba::WHITE });
            list.ribbon(RibbonStyle::default(), points);
            list.rectangle(vec2(a, b), vec2(c, d), Rgba::WHITE, Rgba::BLACK);
            list.text(vec2(a, b), TextStyle { wrap: Some(d), ..TextStyle::new(Face::Body, c, Rgba::WHITE) }, "a \u{7}\u{4e00}");
            let fold = paperwick_api::draw::Fold { creases: vec![(a, b), (c, d)], closed: e, parted: f, ember: Rgba::WHITE };
            list.finish(Finish { fold: Some(fold), ..Finish::default() });
        });
        let Mesh { vertices, indices, .. } = &mesher.mesh;
        prop_assert!(indices.iter().all(|&index| (index as usize) < vertices.len()) && vertices.len() < 10_000);
        Ok(())
    });
    outcome.unwrap();
}
