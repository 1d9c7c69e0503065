//! Paints shapes on other threads.

use std::sync::{Arc, mpsc};
use std::thread;

use paperwick_api::shape::Shape;
use rayon::prelude::*;

use crate::paint::{Packed, paint};

/// Each painting with its shape's index.
pub fn paint_all(shapes: &[&Shape], density: f32) -> Vec<(usize, Packed)> {
    shapes.par_iter().with_max_len(1).map(|shape| Packed::of(paint(shape, density))).enumerate().collect()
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
