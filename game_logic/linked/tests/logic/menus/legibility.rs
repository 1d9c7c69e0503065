//! Reads the pictures as a player on a sofa would: is all the text large, clear, whole and on the screen?

use std::collections::{BTreeMap, BTreeSet};

use fontdue::{Font, FontSettings};
use kurbo::{BezPath, Shape};
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Align, Command, DrawList, TextStyle, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::shape::Coat;
use paperwick_api::{VIEW, vec2};
use paperwick_linked::MODULES;
use paperwick_ui::widgets::Area;

use super::*;

static ADVANCES: LazyLock<[Vec<f32>; 2]> = LazyLock::new(|| {
    let fonts: [&[u8]; 2] = [
        include_bytes!("../../../../../assets/fonts/AveriaSerifGWF-Bold.ttf"),
        include_bytes!("../../../../../assets/fonts/KaushanScript-Regular.otf"),
    ];
    let fonts = fonts.map(|bytes| Font::from_bytes(bytes, FontSettings::default()).unwrap());
    fonts.map(|font| (' '..='\u{17f}').map(|letter| font.metrics(letter, 1.0).advance_width).collect())
});

/// An outline, its bounds, and the lightest and darkest of its colours.
type Ground = (BezPath, Area, [Rgba; 2]);

/// The solid coats of each shape.
static GROUNDS: LazyLock<BTreeMap<ShapeId, Vec<Ground>>> = LazyLock::new(|| {
    let bounded = |(outline, colors): (BezPath, _)| {
        let bounds = outline.bounding_box();
        (
            outline,
            Area::new(bounds.x0 as f32, bounds.y0 as f32, bounds.width() as f32, bounds.height() as f32),
            colors,
        )
    };
    let ground = |coat: &Coat| match coat {
        Coat::Paper { path, color, shade, .. } => Some((path.curves(), [*color, *shade])),
        Coat::Fill { path, color, fade, .. } => {
            Some((path.curves(), [*color, fade.map_or(*color, |fade| fade.color)]))
        }
        _ => None,
    };
    CONTENT
        .shapes
        .iter()
        .map(|(id, shape)| (id, shape.coats.iter().filter_map(ground).map(bounded).collect()))
        .collect()
});

/// What the menus and the HUD draw, less the scene behind them.
pub struct Picture<'a> {
    list: DrawList,
    viewpoint: &'a Viewpoint,
}

pub struct Text<'a> {
    pub words: &'a str,
    style: TextStyle,
    area: Area,
    /// What was drawn before it.
    over: &'a [Command],
}

impl Player {
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { device: self.device, advances: ADVANCES.clone(), ..Viewpoint::default() }
    }

    pub fn picture<'a>(&self, viewpoint: &'a Viewpoint) -> Picture<'a> {
        let mut list = DrawList::default();
        paperwick_ui::menus::draw_over_scene(&self.session.state, &CONTENT, &MODULES, viewpoint, &mut list);
        Picture { list, viewpoint }
    }

    /// All the text, in the order drawn.
    pub fn reads(&self) -> String {
        self.picture(&self.viewpoint()).texts().map(|text| text.words).collect::<Vec<_>>().join(" ")
    }
}

impl Picture<'_> {
    pub fn texts(&self) -> impl Iterator<Item = Text<'_>> {
        self.list.commands.iter().enumerate().filter_map(|(index, command)| {
            let Command::Text { letters, at, style } = command else { return None };
            let words = &self.list.letters[letters.clone()];
            let width = self.viewpoint.text_width(style.face, style.size, words);
            let left = at.x
                - width
                    * match style.align {
                        Align::Left => 0.0,
                        Align::Centre => 0.5,
                        Align::Right => 1.0,
                    };
            let area = Area::new(left, at.y - style.size * 0.72, width, style.size * 0.85);
            Some(Text { words, style: *style, area, over: &self.list.commands[..index] })
        })
    }
}

/// By WCAG 2.
fn contrast(a: Rgba, b: Rgba) -> f32 {
    let linear = |channel: f32| {
        if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
    };
    let [a, b] = [a, b].map(|c| 0.2126 * linear(c.r) + 0.7152 * linear(c.g) + 0.0722 * linear(c.b) + 0.05);
    a.max(b) / a.min(b)
}

/// The extremes of what may lie at `point` once `commands` are painted over any scene at all.
fn grounds(commands: &[Command], point: Vec2) -> [Rgba; 2] {
    let mut under = [Rgba::WHITE, Rgba::BLACK];
    let mut paint = |colors: [Rgba; 2]| under = [0, 1].map(|end| under[end].mix(colors[end], colors[end].a));
    for command in commands {
        match command {
            Command::Quad { corners, colors, .. }
                if (Area { min: corners[0], max: corners[2] }).contains(point) =>
            {
                paint([colors[0], colors[2]]);
            }
            Command::Sprite(sprite)
                if sprite.cut.is_none_or(|cut| (point - cut.through).dot(cut.normal) >= 0.0) =>
            {
                let (local, tint) = (sprite.transform.inverse().transform_point2(point), sprite.tint);
                for (outline, bounds, colors) in &GROUNDS[&sprite.shape] {
                    if bounds.contains(local)
                        && outline.contains((f64::from(local.x), f64::from(local.y)).into())
                    {
                        paint(
                            colors.map(|c| Rgba::new(c.r * tint.r, c.g * tint.g, c.b * tint.b, c.a * tint.a)),
                        );
                    }
                }
            }
            _ => {}
        }
    }
    under
}

impl Text<'_> {
    fn least_contrast(&self) -> f32 {
        let TextStyle { color, outline, .. } = self.style;
        let points =
            [(0.0, 0.2), (1.0, 0.2), (0.5, 0.5), (0.0, 0.8), (1.0, 0.8)].map(|(x, y)| self.area.at(x, y));
        let rimmed = points
            .into_iter()
            .flat_map(|point| grounds(self.over, point))
            .map(|ground| ground.mix(outline, outline.a));
        rimmed.map(|ground| contrast(ground.mix(color, color.a), ground)).fold(f32::MAX, f32::min)
    }
}

fn faults(picture: &Picture) -> Vec<String> {
    let (texts, screen): (Vec<Text>, _) =
        (picture.texts().collect(), Area { min: Vec2::ZERO, max: VIEW }.inset(8.0, 8.0));
    let mut faults = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let mut require =
            |holds: bool, fault: &str| faults.extend((!holds).then(|| format!("\"{}\" {fault}", text.words)));
        require(text.style.size * 1080.0 / VIEW.y >= 26.0, "is under 26 px at 1080p");
        require(screen.contains(text.area.min) && screen.contains(text.area.max), "runs off the screen");
        require(!text.words.ends_with("..."), "is cut short");
        require(text.least_contrast() >= 4.5, "has a contrast under 4.5:1");
        for other in &texts[..index] {
            require(text.area.gap(other.area) >= 0.0, &format!("runs into \"{}\"", other.words));
        }
    }
    faults
}

#[test]
fn all_text_is_large_clear_whole_and_on_the_screen_at_every_text_size() {
    let (mut found, mut stops) = (BTreeSet::new(), 0);
    tour::tour(|player| {
        stops += 1;
        let assists = player.session.state.profile.settings.assists.clone();
        for notch in 0..=8 {
            let shown = &mut player.session.state.profile.settings.assists;
            (shown.text_size, shown.high_contrast) = (1.0 + notch as f32 / 20.0, notch % 2 == 1);
            let viewpoint = Viewpoint { device: DEVICES[(notch + notch / 4) % 3], ..player.viewpoint() };
            let picture = player.picture(&viewpoint);
            assert!(picture.texts().count() > 2);
            found.extend(faults(&picture).into_iter().map(|fault| format!("{:?}: {fault}", player.screen())));
        }
        player.session.state.profile.settings.assists = assists;
    });
    assert!(stops > 90, "the tour made only {stops} stops");
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_check_of_legibility_finds_each_kind_of_fault() {
    let (viewpoint, mut list) = (Viewpoint::default(), DrawList::default());
    let style = TextStyle::new(Default::default(), 20.0, Rgba::WHITE);
    list.text(vec2(100.0, 100.0), style, "bare");
    list.rectangle(Vec2::ZERO, VIEW * 2.0, Rgba::BLACK, Rgba::BLACK);
    list.text(vec2(100.0, 200.0), TextStyle { size: 17.0, ..style }, "small");
    list.text(vec2(110.0, 205.0), style, "over");
    list.text(vec2(1260.0, 300.0), style, "far");
    list.text(vec2(100.0, 400.0), style, "sound");
    let expected = [
        "\"bare\" has a contrast under 4.5:1",
        "\"small\" is under 26 px at 1080p",
        "\"over\" runs into \"small\"",
        "\"far\" runs off the screen",
    ];
    assert_eq!(faults(&Picture { list, viewpoint: &viewpoint }), expected);
}

#[test]
fn the_hud_fades_where_a_fighter_is_behind_it() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.wait(2);
    let viewpoint = player.viewpoint();
    let opacity = |player: &Player| {
        player.picture(&viewpoint).texts().find(|text| text.words == "Wick").unwrap().style.color.a
    };
    assert_eq!(opacity(&player), 1.0);
    let fight = player.fight_mut();
    fight.fighters[0].position = fight.camera.centre + vec2(450.0, -200.0);
    assert!(opacity(&player) <= 0.3);
}
