//! Reading typed arrays, sets and dates where serde does not say what it wants.
//!
//! For a tagged enum or a flattened field, serde copies a value before it knows the target. A `Float32Array` has to be
//! copied as a stand-in if it is to become `Elements`, and as a sequence if it is to become a `Vec`. So each gets its exact
//! form first. If that fails, the reading is repeated with the plain form of the first that none of niso's types has claimed.

use super::span::{Form, Source};
use super::{Value, ViewKind};
use crate::{Error, Result};
use std::cell::RefCell;

/// After so many attempts all that are unclaimed change at once, so that a list of arrays does not take quadratic time.
const CAREFUL_ATTEMPTS: usize = 16;

thread_local! {
    static GUESSES: RefCell<Guesses> = const { RefCell::new(Guesses { list: Vec::new(), met: 0, notes_claims: false }) };
}

/// There is one for each value with two forms, in the order in which every attempt meets them.
#[derive(Default)]
struct Guesses {
    list: Vec<Guess>,
    met: usize,
    /// A claim takes a search, so the first attempt, which usually succeeds, notes none.
    notes_claims: bool,
}

struct Guess {
    /// The length of a `Uint8Array`, whose exact form is serde's bytes and not a stand-in.
    bytes: Option<usize>,
    /// Where its stand-in is parked.
    place: Option<usize>,
    is_plain: bool,
    is_claimed: bool,
}

/// Gives an enclosing reading its guesses back, also after a panic.
struct Outer(Guesses);

impl Drop for Outer {
    fn drop(&mut self) {
        let _ = GUESSES.try_with(|guesses| guesses.replace(std::mem::take(&mut self.0)));
    }
}

pub(super) fn retry<T>(mut read: impl FnMut() -> Result<T>) -> Result<T> {
    let Ok(_outer) = GUESSES.try_with(|guesses| Outer(guesses.take())) else { return read() };
    let mut attempts = 0;
    loop {
        attempts += 1;
        match read() {
            Err(error) if GUESSES.with_borrow_mut(|guesses| guesses.change(&error, attempts > CAREFUL_ATTEMPTS)) => {}
            outcome => return outcome,
        }
    }
}

impl Guesses {
    /// Returns false if there is nothing left to try.
    fn change(&mut self, error: &Error, all: bool) -> bool {
        // These are serde's words for a stand-in and for bytes. An untagged enum does not say what it met.
        let says = |words| error.message().contains(words);
        let suspects: &[bool] = match () {
            () if says("newtype struct") => &[false],
            () if says("byte array") => &[true],
            () if says("untagged enum") => &[false, true],
            () => &[],
        };
        let met = std::mem::take(&mut self.met);
        if !std::mem::replace(&mut self.notes_claims, true) {
            return met > 0 && !suspects.is_empty();
        }
        suspects.iter().any(|&is_bytes| {
            let is_open =
                |guess: &&mut Guess| !guess.is_plain && !guess.is_claimed && guess.bytes.is_some() == is_bytes;
            let open = self.list[..met].iter_mut().filter(is_open).take(if all { usize::MAX } else { 1 });
            let mut has_changed = false;
            for guess in open {
                (guess.is_plain, has_changed) = (true, true);
            }
            has_changed
        })
    }
}

fn has_two_forms(value: &Value) -> bool {
    match value {
        Value::Span(span) => span.form != Form::Text,
        _ => matches!(
            value,
            Value::Date(_)
                | Value::Set(_)
                | Value::View(..)
                | Value::Elements(_)
                | Value::ArrayBuffer(_)
                | Value::ResizableBuffer { .. }
        ),
    }
}

/// Whether a reading of the value may have to be repeated.
pub(super) fn may_guess(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(may_guess),
        Value::Object(entries) => entries.iter().any(|(_, item)| may_guess(item)),
        Value::Map(entries) => entries.iter().any(|(key, item)| may_guess(key) || may_guess(item)),
        _ => has_two_forms(value),
    }
}

/// Is for each value that serde asks for without a type.
pub(super) fn wants_plain_form(value: &Value, source: &Source) -> bool {
    let bytes = match value {
        Value::View(ViewKind::Uint8, bytes) => Some(bytes.len()),
        &Value::Span(span) if span.form == Form::View(ViewKind::Uint8) => Some(source.bytes(span).len()),
        _ if has_two_forms(value) => None,
        _ => return false,
    };
    let meet = |guesses: &RefCell<Guesses>| {
        let Guesses { list, met, .. } = &mut *guesses.borrow_mut();
        if *met == list.len() {
            list.push(Guess { bytes, place: None, is_plain: false, is_claimed: false });
        }
        let guess = &mut list[*met];
        *met += 1;
        (guess.place, guess.is_claimed) = (None, false);
        guess.is_plain
    };
    GUESSES.try_with(meet).unwrap_or(false)
}

/// Notes where the stand-in for a value is, which may be the one that was met last.
pub(super) fn note_parked(value: &Value, place: usize) {
    if has_two_forms(value) {
        with_met(|met| met.last_mut().into_iter().for_each(|guess| guess.place = Some(place)));
    }
}

pub(super) fn claim_parked(place: usize) {
    with_met(|met| {
        met.iter_mut().find(|guess| guess.place == Some(place)).into_iter().for_each(|guess| guess.is_claimed = true)
    });
}

/// Bytes have no identity, so this takes the first of their length.
pub(super) fn claim_bytes(len: usize) {
    let is_open = |guess: &&mut Guess| guess.bytes == Some(len) && !guess.is_claimed && !guess.is_plain;
    with_met(|met| met.iter_mut().find(is_open).into_iter().for_each(|guess| guess.is_claimed = true));
}

fn with_met(change: impl FnOnce(&mut [Guess])) {
    let _ = GUESSES.try_with(|guesses| {
        if let Guesses { list, met, notes_claims: true } = &mut *guesses.borrow_mut() {
            change(&mut list[..*met]);
        }
    });
}
