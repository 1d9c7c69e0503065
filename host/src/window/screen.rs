//! The window itself: its size, mode and pace, and where in the picture a point of it lies.

use std::io::Cursor;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail};
use paperwick_api::profile::{Placement, Settings};
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_app::pacer;
use paperwick_render::Mesher;
use sdl2::pixels::PixelFormatEnum;
use sdl2::video::{FullscreenType, SwapInterval, Window, WindowPos};
use sdl2::{Sdl, VideoSubsystem};

use super::place;
use crate::gl::{self, Surface};

const SMALLEST: (u32, u32) = (320, 180);
/// The share of a large display that the window opens at.
const SHARE_OF_DISPLAY: f32 = 2.0 / 3.0;

pub struct Screen {
    pub surface: Surface,
    /// How many points along the right and the top are the workbench's, and not the picture's.
    pub reserved: (u32, u32),
    fullscreen: bool,
    vsync: Option<bool>,
}

impl Screen {
    /// At `size` if there is one, or else where it was `left`.
    pub fn open(
        sdl: &Sdl,
        size: Option<(u32, u32)>,
        left: Option<Placement>,
        mesher: impl FnOnce() -> Mesher,
    ) -> Result<Self> {
        let video = sdl.video().map_err(Error::msg).context("cannot open a display")?;
        // SDL falls back on these by itself, and the game would then run where nobody can see it.
        let is_unseen = matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev");
        if is_unseen && std::env::var_os("SDL_VIDEODRIVER").is_none() {
            bail!("there is no display to open a window on; sim, replay, shot and listen need none");
        }
        gl::set_attributes(&video);
        let left = left.filter(|_| size.is_none()).and_then(|left| place::reachable(left, &video));
        let size = size.or(left.map(|it| (it.width.max(SMALLEST.0), it.height.max(SMALLEST.1))));
        let (width, height) = size.unwrap_or_else(|| first_size(&video));
        let mut builder = video.window("Paperwick", width, height);
        match left {
            Some(left) => builder.position(left.x, left.y),
            None => builder.position_centered(),
        };
        let window = builder.opengl().resizable().allow_highdpi().build();
        let mut window = window.context("cannot open a window")?;
        if let Some(left) = left {
            // An X11 window manager puts the new window's frame there, and it would creep down with each launch.
            window.set_position(WindowPos::Positioned(left.x), WindowPos::Positioned(left.y));
        }
        window.set_minimum_size(SMALLEST.0.min(width), SMALLEST.1.min(height))?;
        set_icon(&mut window).context("cannot set the window's icon")?;
        // It is on by default, and then a held key brings up the system's accent popup.
        video.text_input().stop();
        Ok(Self { surface: Surface::new(window, mesher)?, reserved: (0, 0), fullscreen: false, vsync: None })
    }

    /// Fails if the display will not change its mode.
    pub fn apply(&mut self, settings: &Settings) -> Result<(), String> {
        let window = &mut self.surface.window;
        if self.vsync.replace(settings.vsync) != Some(settings.vsync) {
            let interval = if settings.vsync { SwapInterval::VSync } else { SwapInterval::Immediate };
            // Where a driver has no say in it, the frame cap does the pacing.
            let _ = window.subsystem().gl_set_swap_interval(interval);
        }
        if std::mem::replace(&mut self.fullscreen, settings.fullscreen) != settings.fullscreen {
            window.set_fullscreen(if settings.fullscreen {
                FullscreenType::Desktop
            } else {
                FullscreenType::Off
            })?;
        }
        Ok(())
    }

    /// On a high-DPI display there are more of these than the window has points.
    pub fn all_pixels(&self) -> (u32, u32) {
        let (width, height) = self.surface.window.drawable_size();
        (width.max(1), height.max(1))
    }

    /// Of the picture, which lies in the window's bottom left corner.
    pub fn pixels(&self) -> (u32, u32) {
        let (pixels, points, kept) = (self.all_pixels(), self.surface.window.size(), self.points());
        let share = |pixels: u32, points: u32, kept: u32| (pixels * kept / points.max(1)).max(1);
        (share(pixels.0, points.0, kept.0), share(pixels.1, points.1, kept.1))
    }

    fn points(&self) -> (u32, u32) {
        let (width, height) = self.surface.window.size();
        (width.saturating_sub(self.reserved.0).max(1), height.saturating_sub(self.reserved.1).max(1))
    }

    pub fn to_view(&self, x: i32, y: i32) -> Vec2 {
        to_view(vec2(x as f32, y as f32 - self.reserved.1 as f32), self.points())
    }

    pub fn shortest_frame(&self) -> Duration {
        let window = &self.surface.window;
        let mode =
            window.display_index().and_then(|display| window.subsystem().current_display_mode(display));
        let refresh_rate = mode.ok().and_then(|mode| mode.refresh_rate.try_into().ok());
        pacer::shortest_frame(refresh_rate, self.vsync == Some(true))
    }
}

fn set_icon(window: &mut Window) -> Result<()> {
    let file = include_bytes!("../../../assets/icon/paperwick.png");
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels)?;
    let icon =
        sdl2::surface::Surface::from_data(&mut pixels, width, height, 4 * width, PixelFormatEnum::RGBA32);
    window.set_icon(icon.map_err(Error::msg)?);
    Ok(())
}

fn first_size(video: &VideoSubsystem) -> (u32, u32) {
    let room = video.display_usable_bounds(0).map_or(VIEW, |room| vec2(room.w as f32, room.h as f32));
    let fit = (room / VIEW).min_element();
    let size = (VIEW * (fit * SHARE_OF_DISPLAY).max(fit.min(1.0))).round();
    ((size.x as u32).max(SMALLEST.0), (size.y as u32).max(SMALLEST.1))
}

/// `point` and `size` are in the window's points, which is what SDL reports the mouse in at any DPI.
fn to_view(point: Vec2, size: (u32, u32)) -> Vec2 {
    paperwick_render::Screen::new(size).to_view(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_twice_the_density_a_point_is_the_place_that_is_drawn_under_it() {
        for (width, height) in [(1280, 720), (1260, 540), (960, 600)] {
            let (point, pixels) = (vec2(900.0, 30.0), paperwick_render::Screen::new((2 * width, 2 * height)));
            let drawn_at = pixels.to_pixels().transform_point2(to_view(point, (width, height)));
            assert!(drawn_at.abs_diff_eq(2.0 * point, 0.01), "{drawn_at} in {width}x{height}");
        }
    }
}
