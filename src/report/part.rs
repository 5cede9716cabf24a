//! The name that a user gave to a length.

use serde::{Deserialize, Serialize};

use crate::model::decimal::Decimal;

/// Pictures are stored with it, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    #[serde(with = "as_text")]
    pub length: Decimal,
    pub name: String,
}

mod as_text {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::model::decimal::Decimal;

    pub fn serialize<S: Serializer>(length: &Decimal, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(length)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Decimal, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
