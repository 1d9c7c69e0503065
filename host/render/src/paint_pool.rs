//! Paints shapes away from the frame: on other threads, or wherever a host has to offer.

use std::sync::{Arc, mpsc};
use std::thread;

use paperwick_api::shape::Shape;
#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::paint::{Packed, paint};

#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub(crate) label: Label,
    pub(crate) shape: Arc<Shape>,
}

/// What an order and its painting are known by.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Label {
    /// Counts the lists of orders, so that a late painting for an earlier one is not taken.
    pub round: u32,
    pub entry: usize,
    pub density: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Filled {
    pub(crate) label: Label,
    pub(crate) painting: Packed,
}

impl Order {
    pub fn fill(&self) -> Filled {
        Filled { label: self.label, painting: Packed::of(paint(&self.shape, self.label.density)) }
    }
}

pub trait Studio: Send {
    /// In the order that they are wanted, and in place of any that are not yet filled.
    fn order(&mut self, orders: Vec<Order>);
    /// Never waits.
    fn collect(&mut self) -> Option<Filled>;
}

/// On every core.
pub fn fill_all(orders: &[Order]) -> Vec<Filled> {
    #[cfg(not(target_family = "wasm"))]
    let each = orders.par_iter().with_max_len(1);
    #[cfg(target_family = "wasm")]
    let each = orders.iter();
    each.map(Order::fill).collect()
}

/// A studio on a thread. Dropped or given other orders, it stops after the shape in hand.
#[derive(Default)]
pub struct Apprentice(Option<mpsc::Receiver<Filled>>);

impl Studio for Apprentice {
    fn order(&mut self, orders: Vec<Order>) {
        let (done, paintings) = mpsc::channel();
        self.0 = Some(paintings);
        if !orders.is_empty() {
            let work = move || orders.iter().all(|order| done.send(order.fill()).is_ok());
            // Without the thread, the sketches stay.
            _ = thread::Builder::new().name("painter".into()).spawn(work);
        }
    }

    fn collect(&mut self) -> Option<Filled> {
        self.0.as_ref()?.try_recv().ok()
    }
}
