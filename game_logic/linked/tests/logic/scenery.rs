//! The arena's picture: built on its geometry, and answering the camera, the settings and the arts.

use paperwick_api::draw::{Command, DrawList, Fold, Sprite, Viewpoint};
use paperwick_api::id::{KindId, ShapeId};
use paperwick_api::profile::Settings;
use paperwick_api::setup::MatchSetup;
use paperwick_api::source::SourceFile;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, VIEW, vec2};
use paperwick_content::Content;
use paperwick_content::scenario::Placing;
use paperwick_content::schema::Surface;
use paperwick_linked as session;
use paperwick_linked::MODULES;
use paperwick_query::placing;
use paperwick_query::scene::Scene;
use paperwick_state::Run;
use paperwick_state::open::Placed;

const CREASE: paperwick_api::id::HazardId = paperwick_api::id::HazardId::named("crease");
use paperwick_view as view;
use paperwick_view::camera;

fn files() -> Vec<SourceFile> {
    paperwick_content::folder::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/data").as_ref())
        .unwrap()
}

struct Set {
    run: Run,
    content: Content,
    settings: Settings,
}

impl Set {
    fn new() -> Self {
        let content = session::load_content(&files()).unwrap();
        Self {
            run: MODULES.begin(&MatchSetup::default(), &content).unwrap(),
            content,
            settings: Settings::default(),
        }
    }

    /// The world's commands, and the way from the arena to the view.
    fn draw(&self) -> (Vec<Command>, Affine2) {
        let (mut list, Self { run, content, settings }) = (DrawList::default(), self);
        let scene = Scene { run, content, modules: &MODULES, settings, viewpoint: &Viewpoint::default() };
        view::draw(&scene, &mut list);
        (list.commands, camera::to_view(&scene))
    }

    /// Each stamp of a shape, with its transform leading to the arena's units.
    fn stamps(&self, name: &str) -> Vec<Sprite> {
        let ((commands, to_view), mut camera) = (self.draw(), Affine2::IDENTITY);
        let stamp = |command| match command {
            Command::Camera(layer) => {
                camera = to_view.inverse() * layer;
                None
            }
            Command::Sprite(sprite) if sprite.shape == ShapeId::named(name) => {
                Some(Sprite { transform: camera * sprite.transform, ..sprite })
            }
            _ => None,
        };
        commands.into_iter().filter_map(stamp).collect()
    }

    fn fold_at(&mut self, age: Ticks) -> Fold {
        let hero = self.run.fight.hero();
        self.run.fight.hazards = vec![Placed {
            hazard: CREASE,
            age,
            maker: Some(paperwick_query::open::maker(hero)),
            ..Placed::default()
        }];
        let fold = |command| if let Command::Finish(finish) = command { finish.fold } else { None };
        self.draw().0.into_iter().find_map(fold).unwrap()
    }
}

#[test]
fn platforms_and_walls_are_drawn_where_the_arena_has_them() {
    let mut set = Set::new();
    let arena = &mut set.content.arenas[set.run.fight.arena];
    (arena.width, arena.platforms) = (1700.0, vec![Surface { left: 333.0, right: 777.0, y: 401.0 }]);
    let pieces = set.stamps("bridge_stage");
    let mut reached = vec2(333.0, 401.0);
    for piece in &pieces {
        assert!(piece.transform.translation.abs_diff_eq(reached, 0.01));
        reached = piece.transform.transform_point2(vec2(80.0, 0.0));
    }
    assert!(reached.abs_diff_eq(vec2(777.0, 401.0), 0.01));
    let mut faces: Vec<f32> =
        set.stamps("bridge_wall").iter().map(|wall| wall.transform.translation.x.round()).collect();
    faces.dedup();
    assert_eq!(faces, [0.0, 1700.0]);
}

#[test]
fn four_layers_or_more_lag_behind_the_camera_and_one_outruns_it() {
    let mut set = Set::new();
    let mut layers_at = |x: f32| {
        set.run.fight.camera.centre.x = x;
        let shift =
            |command| if let Command::Camera(layer) = command { Some(layer.translation.x) } else { None };
        set.draw().0.into_iter().filter_map(shift).collect::<Vec<_>>()
    };
    let mut moved: Vec<f32> =
        layers_at(1000.0).iter().zip(layers_at(1100.0)).map(|(a, b)| (a - b).round()).collect();
    moved.sort_by(f32::total_cmp);
    moved.dedup();
    assert!(moved.iter().filter(|&&by| 0.0 < by && by < 100.0).count() >= 4, "{moved:?}");
    assert!(moved.last() > Some(&100.0));
}

#[test]
fn high_contrast_dims_the_town_and_clears_the_foreground_but_keeps_the_platforms() {
    let (plain, mut assisted) = (Set::new(), Set::new());
    assisted.settings.assists.high_contrast = true;
    assert!(assisted.stamps("town_mill")[0].tint.r < plain.stamps("town_mill")[0].tint.r * 0.6);
    assert_eq!(assisted.stamps("bridge_stage"), plain.stamps("bridge_stage"));
    assert!(assisted.stamps("bridge_reeds").is_empty() && !plain.stamps("bridge_reeds").is_empty());
}

#[test]
fn crease_folds_through_each_foe_and_opens_cut() {
    let mut set = Set::new();
    let (kind, centre) = (KindId::named("tatter"), set.run.fight.camera.centre.x);
    for x in [centre - 411.0, centre + 137.0] {
        placing::add_enemy(
            &mut set.run.fight,
            &set.content,
            &MODULES.rules,
            &Placing { kind: Some(kind), x: Some(x), ..Placing::default() },
        );
    }
    let fold = set.content.hazards[CREASE].folds.unwrap();
    let unfold = set.content.hazards[CREASE].lasts - fold;
    let [first, shut, open] = [Ticks(1), fold, fold + Ticks(unfold.0 / 2)].map(|age| set.fold_at(age));
    assert_eq!([first.closed, shut.closed, open.closed], [0.0, 1.0, 0.0]);
    assert!(shut.parted == 0.0 && open.parted > 0.0);
    for foe in &set.run.fight.fighters[1..] {
        let chest = set
            .draw()
            .1
            .transform_point2(foe.position - vec2(0.0, set.content.kinds[kind].body.height / 2.0));
        let passes =
            |&(top, bottom): &(f32, f32)| (top + (bottom - top) * chest.y / VIEW.y - chest.x).abs() < 1.0;
        assert!(shut.creases.iter().any(passes), "{chest} is on none of {:?}", shut.creases);
    }
}

#[test]
fn a_bad_value_in_scenery_or_a_shape_is_reported_on_its_own_line() {
    for (path, field, value, cause) in [
        ("scenery/bridge.ron", "every: ", "0", "every must be from"),
        ("scenery/bridge.ron", "count: ", "9999", "count must be from"),
        ("scenery/bridge.ron", "parallax: ", "-1", "parallax must be from"),
        ("scenery/lofts.ron", "draught: ", "900", "draught must be from"),
        ("scenery/lofts.ron", "depth: ", "2", "depth must be from"),
        ("scenery/delta.ron", "rings: ", "0", "rings must be from"),
        ("scenery/delta.ron", "length: ", "0", "length must be from"),
        ("shapes/town.ron", "width: ", "-2", "width must be from"),
        ("shapes/bridge.ron", "blur: ", "9999", "blur must be from"),
    ] {
        let mut files = files();
        let file = files.iter_mut().find(|file| file.path == path).unwrap();
        let mut text = String::from_utf8(file.bytes.clone()).unwrap();
        let start = text.rfind(field).unwrap() + field.len();
        text.replace_range(start..start + text[start..].find([',', ')']).unwrap(), value);
        let line = text[..start].lines().count();
        file.bytes = text.into_bytes();
        let problems = session::load_content(&files).unwrap_err();
        assert_eq!(
            (problems.len(), problems[0].file.as_str(), problems[0].line),
            (1, path, line),
            "{problems:?}"
        );
        assert!(problems[0].cause.contains(cause), "{problems:?}");
    }
}
