//! What the host itself has to say, on slips of paper over the game and on standard error.

use std::time::Duration;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Face, TextStyle, Viewpoint};
use paperwick_api::{Affine2, VIEW, vec2};
use serde::Serialize;

use crate::exit::tell;

// Not content: these must work when the content does not. Sizes are view units.
const TEXT: f32 = 19.0;
const LINE: f32 = 25.0;
const PADDING: f32 = 12.0;
const STRIPE: f32 = 6.0;
const WIDEST: f32 = VIEW.x - 160.0;
/// Clear of the gauges along the top of the picture.
const TOP: f32 = 128.0;
const BELOW_THE_FRAME_METER: f32 = 272.0;
const MOST_LINES: usize = 9;
const PAPER: Rgba = Rgba::new(0.07, 0.06, 0.1, 0.94);
const INK: Rgba = Rgba::new(0.98, 0.95, 0.87, 1.0);
const FADE_SECONDS: f32 = 0.3;

/// A notice replaces the last one on its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Building,
    Build,
    Library,
    Folder,
    Mods,
    /// The newest code and content will not load.
    Refused,
    Panic,
    Restart,
    Progress,
    Recording,
    Workbench,
    Device,
    Online,
    /// These pile up, as each is about another file.
    Saves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tone {
    Brief,
    Pending,
    Warning,
    /// Stays until its cause is gone.
    Fault,
}

#[derive(Clone, Debug, Serialize)]
pub struct Notice {
    pub topic: Topic,
    pub text: String,
    #[serde(skip)]
    tone: Tone,
    #[serde(skip)]
    seconds_left: f32,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    posted: Vec<Notice>,
    is_quiet: bool,
}

impl Notices {
    /// These say nothing on standard error.
    pub fn quiet() -> Self {
        Self { is_quiet: true, ..Self::default() }
    }

    pub fn brief(&mut self, topic: Topic, text: impl Into<String>) {
        self.post(Notice { topic, text: text.into(), tone: Tone::Brief, seconds_left: 2.5 });
    }

    /// Stays until it is cleared, and is no fault.
    pub fn pending(&mut self, topic: Topic, text: impl Into<String>) {
        self.post(Notice { topic, text: text.into(), tone: Tone::Pending, seconds_left: f32::INFINITY });
    }

    pub fn warn(&mut self, topic: Topic, text: impl Into<String>) {
        self.post(Notice { topic, text: text.into(), tone: Tone::Warning, seconds_left: 10.0 });
    }

    pub fn fault(&mut self, topic: Topic, text: impl Into<String>) {
        self.post(Notice { topic, text: text.into(), tone: Tone::Fault, seconds_left: f32::INFINITY });
    }

    pub fn clear(&mut self, topic: Topic) {
        self.shown.retain(|notice| notice.topic != topic);
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Those posted since the last call.
    pub fn take_posted(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.posted)
    }

    fn post(&mut self, notice: Notice) {
        let is_repeat = |shown: &Notice| shown.tone == Tone::Fault && shown.text == notice.text;
        if !self.is_quiet && !self.shown.iter().any(is_repeat) {
            tell(&notice.text);
        }
        if notice.topic != Topic::Saves {
            self.clear(notice.topic);
        }
        self.posted.push(notice.clone());
        self.shown.push(notice);
    }

    /// One long frame, such as a reload's own, must not use up a notice that nobody has seen.
    pub fn age(&mut self, elapsed: Duration) {
        self.shown.iter_mut().for_each(|notice| notice.seconds_left -= elapsed.as_secs_f32().min(0.1));
        self.shown.retain(|notice| notice.seconds_left > 0.0);
    }

    /// With a `floor`, they are stacked upwards from it, clear of a scene's words.
    pub fn draw(&self, viewpoint: &Viewpoint, mut floor: Option<f32>, list: &mut DrawList) {
        let width = |text: &str| viewpoint.text_width(Face::Body, TEXT, text);
        let mut top = if viewpoint.overlays.frame_meter { BELOW_THE_FRAME_METER } else { TOP };
        for notice in &self.shown {
            let lines = shortened(wrap(&notice.text, |line| width(line) <= WIDEST));
            let widest = lines.iter().map(|line| width(line)).fold(0.0, f32::max);
            let size = vec2(widest + STRIPE, lines.len() as f32 * LINE) + 2.0 * PADDING;
            // These come as the game opens, and at the top they would hide its name.
            let is_low = notice.topic == Topic::Device;
            floor = floor.map(|floor| floor - size.y - PADDING);
            let y = floor.unwrap_or(if is_low { VIEW.y - size.y - PADDING } else { top });
            let corner = vec2((VIEW.x - size.x) / 2.0, y);
            let opacity = (notice.seconds_left / FADE_SECONDS).min(1.0);
            let (paper, stripe) = (PAPER.faded(opacity), notice.tone.color().faded(opacity));
            list.camera(Affine2::IDENTITY);
            list.rectangle(corner, corner + size, paper, paper);
            list.rectangle(corner, corner + vec2(STRIPE, size.y), stripe, stripe);
            for (row, line) in lines.iter().enumerate() {
                let at = corner + PADDING + vec2(STRIPE, row as f32 * LINE + TEXT);
                list.text(at, TextStyle::new(Face::Body, TEXT, INK.faded(opacity)), line);
            }
            top += if is_low { 0.0 } else { size.y + PADDING };
        }
    }
}

impl Tone {
    fn color(self) -> Rgba {
        match self {
            Self::Brief => Rgba::new(0.45, 0.78, 0.55, 1.0),
            Self::Pending => Rgba::new(0.5, 0.66, 0.92, 1.0),
            Self::Warning => Rgba::new(0.96, 0.72, 0.25, 1.0),
            Self::Fault => Rgba::new(0.9, 0.27, 0.2, 1.0),
        }
    }
}

/// Breaks at spaces, and inside a word, such as a path, that is longer than a line. Stops soon after
/// there are more lines than can be shown.
fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while !rest.is_empty() && lines.len() <= MOST_LINES {
            let ends: Vec<_> = rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
            let longest = ends[ends.partition_point(|&end| fits(&rest[..end])).saturating_sub(1)];
            let space = rest[..longest].rfind(' ').filter(|&space| space > 0 && longest < rest.len());
            let (line, after) = rest.split_at(space.unwrap_or(longest));
            lines.push(line);
            rest = after.trim_start();
        }
    }
    lines
}

fn shortened(mut lines: Vec<&str>) -> Vec<&str> {
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push(if cfg!(target_family = "wasm") { "..." } else { "The rest is in the terminal." });
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_break_at_spaces_and_long_paths_break_anywhere() {
        let lines = wrap("one two three\n/a/véry/long/path ok", |line| line.chars().count() <= 9);
        assert_eq!(lines, ["one two", "three", "/a/véry/l", "ong/path", "ok"]);
    }

    #[test]
    fn no_notice_lies_below_the_floor_that_a_scene_gives() {
        let mut notices = Notices::default();
        notices.warn(Topic::Device, "a controller");
        notices.warn(Topic::Saves, "a save");
        let lowest = |floor| {
            let mut list = DrawList::default();
            notices.draw(&Viewpoint::default(), floor, &mut list);
            let bottoms = list.commands.iter().filter_map(|command| match command {
                paperwick_api::draw::Command::Quad { corners, .. } => Some(corners[2].y),
                _ => None,
            });
            bottoms.fold(0.0, f32::max)
        };
        assert!(lowest(None) > 600.0 && (500.0..=556.0).contains(&lowest(Some(556.0))));
    }

    #[test]
    fn a_fault_stays_until_it_is_cleared_and_a_success_fades() {
        let mut notices = Notices::default();
        notices.fault(Topic::Build, "broken");
        notices.brief(Topic::Progress, "done");
        let on_screen = |notices: &Notices| {
            let mut list = DrawList::default();
            notices.draw(&Viewpoint::default(), None, &mut list);
            list.letters
        };
        assert_eq!(on_screen(&notices), "brokendone");
        (0..600).for_each(|_| notices.age(Duration::from_millis(16)));
        assert_eq!(on_screen(&notices), "broken");
        notices.clear(Topic::Build);
        assert_eq!(on_screen(&notices), "");
    }
}
