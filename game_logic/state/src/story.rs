//! How far a scene of Inkroad's story has been told.

use paperwick_api::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Telling {
    pub scene: Name,
}
