//! Shapes are painted by a second copy of this module, in a worker. The page carries the orders and the paintings.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use paperwick_render::{Filled, Order, Studio};
use wasm_bindgen::prelude::*;

use crate::Game;

#[derive(Clone, Default)]
pub struct Bench(Arc<Mutex<Work>>);

#[derive(Default)]
struct Work {
    orders: VecDeque<Order>,
    filled: VecDeque<Filled>,
}

impl Bench {
    fn work(&self) -> MutexGuard<'_, Work> {
        self.0.lock().expect("nothing unwinds here")
    }
}

impl Studio for Bench {
    fn order(&mut self, orders: Vec<Order>) {
        self.work().orders = orders.into();
    }

    fn collect(&mut self) -> Option<Filled> {
        self.work().filled.pop_front()
    }
}

#[wasm_bindgen]
impl Game {
    pub fn next_order(&self) -> Result<Option<Vec<u8>>, JsError> {
        let order = self.0.borrow().browser.bench.work().orders.pop_front();
        Ok(order.as_ref().map(postcard::to_stdvec).transpose()?)
    }

    pub fn take_painting(&self, painting: &[u8]) -> Result<(), JsError> {
        self.0.borrow().browser.bench.work().filled.push_back(postcard::from_bytes(painting)?);
        Ok(())
    }
}

#[wasm_bindgen]
pub fn fill(order: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(postcard::to_stdvec(&postcard::from_bytes::<Order>(order)?.fill())?)
}
