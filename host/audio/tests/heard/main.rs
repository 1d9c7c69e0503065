//! The mixer, judged by the samples that it makes.

mod band;
mod cues;
mod desk;
mod faults;
mod fight;
mod measure;
mod realtime;
mod studio;
