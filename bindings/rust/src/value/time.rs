//! A `SystemTime` is a `Date`. To serde it is a struct of seconds and nanoseconds.

use super::Value;
use crate::{Error, Result};

pub(super) const NAME: &str = "SystemTime";
const SECONDS: &str = "secs_since_epoch";
const NANOSECONDS: &str = "nanos_since_epoch";

/// Returns `None` for another struct of the same name.
pub(super) fn date_of(fields: &[(String, Value)]) -> Option<Value> {
    match fields {
        [(first, Value::Number(seconds)), (second, Value::Number(nanoseconds))]
            if first == SECONDS && second == NANOSECONDS =>
        {
            Some(Value::Date(seconds * 1e3 + (nanoseconds / 1e6).floor()))
        }
        _ => None,
    }
}

pub(super) fn fields_of(milliseconds: f64) -> Result<Value> {
    if milliseconds.is_nan() || milliseconds < 0.0 {
        return Err(Error::unmappable(
            "it is a Date that is invalid or before 1970, which serde's SystemTime cannot be",
        ));
    }
    let (seconds, nanoseconds) = ((milliseconds / 1e3).floor(), milliseconds % 1e3 * 1e6);
    Ok(Value::Object(vec![(SECONDS.into(), seconds.into()), (NANOSECONDS.into(), nanoseconds.into())]))
}
