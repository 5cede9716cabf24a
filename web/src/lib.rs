//! The solver of the web page, which runs in a worker. It takes the flags of the command, and posts [`News`].

mod contest;
mod news;
mod question;
mod results;
mod tasks;

use minruler::{Picture, flags};
use news::News;
use question::Question;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Without this, the page would learn only that the worker broke off.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        News::Died { cause: &format!("The solver broke off, which is a bug in minruler: {panic}") }.post();
    }));
}

/// Answers a [`Question`] in JSON.
#[wasm_bindgen]
pub fn answer(question: &str) -> Result<(), JsError> {
    let question: Question = serde_json::from_str(question)?;
    finish(tasks::answer(&question));
    Ok(())
}

/// Decodes a file as the command would.
#[wasm_bindgen]
pub fn decode(file: &[u8]) {
    finish(flags::load(file).map(|text| News::Text { text: &text }.post()).map_err(news::in_input));
}

/// Draws the picture of a result: with a unit as a template, or else as it is or as a plain figure.
#[wasm_bindgen]
pub fn draw(picture: &str, unit: Option<String>, is_plain: bool) -> Result<(), JsError> {
    let mut picture = Picture::from_json(picture)?;
    if let Some(unit) = unit {
        picture = picture.true_scale(unit.parse()?);
    } else if is_plain {
        picture = picture.plain();
    }
    News::Text { text: &picture.to_svg() }.post();
    News::Done.post();
    Ok(())
}

fn finish(result: anyhow::Result<()>) {
    match result {
        Ok(()) => News::Done.post(),
        Err(error) => news::refuse(&error),
    }
}
