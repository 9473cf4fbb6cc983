//! Gets a port from its parent, and counts the words of each text that comes through it. See ask.py.

use niso::{Dom, MessagePort};
use serde::{Deserialize, Serialize};
use std::error::Error;

#[derive(Deserialize)]
struct Introduction {
    client: MessagePort,
}

#[derive(Serialize)]
struct Answer<'a> {
    text: &'a str,
    words: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let dom = Dom::new()?;
    let parent = niso::parent_port(&dom)?.ok_or("run ask.py, which starts this program")?;
    let first = parent.messages()?.blocking_recv();
    let Introduction { client } = first.ok_or("the parent sent no port")??.data()?;

    let mut texts = client.messages()?;
    while let Some(event) = texts.blocking_recv() {
        let text: &str = &event?.data::<String>()?;
        let words = text.split_whitespace().count().try_into()?;
        client.post_message(&Answer { text, words })?;
    }
    Ok(())
}
