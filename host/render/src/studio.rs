//! Paints shapes on other threads.

use crate::paint::{Packed, paint};
use paperwick_api::shape::Shape;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

/// Each painting with its shape's index, in no order.
pub fn paint_all(shapes: &[&Shape], density: f32) -> Vec<(usize, Packed)> {
    let (next, (done, paintings)) = (AtomicUsize::new(0), mpsc::channel());
    let work = || {
        let order = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in order.take_while(|&index| index < shapes.len()) {
            _ = done.send((index, Packed::of(paint(shapes[index], density))));
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(shapes.len()) {
            // This thread does the share of any that cannot be started.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    paintings.try_iter().collect()
}

/// Paints a list of shapes in the background. Dropped, it stops after the one in hand.
pub struct Apprentice(mpsc::Receiver<(usize, Packed)>);

impl Apprentice {
    /// Each shape comes with a number to know its painting by.
    pub fn new(shapes: Vec<(usize, Arc<Shape>)>, density: f32) -> Self {
        let (done, paintings) = mpsc::channel();
        let is_idle = shapes.is_empty();
        let work = move || {
            shapes
                .iter()
                .all(|(number, shape)| done.send((*number, Packed::of(paint(shape, density)))).is_ok())
        };
        // Without the thread, each shape is still painted when it is first drawn.
        if !is_idle {
            _ = thread::Builder::new().name("painter".into()).spawn(work);
        }
        Self(paintings)
    }

    pub fn next(&self, wait: bool) -> Option<(usize, Packed)> {
        if wait { self.0.recv().ok() } else { self.0.try_recv().ok() }
    }
}
