//! A ruler, or an unrolled circle, in strips that fit on the page and overlap.

use super::holes::{self, ARM, HAIR};
use super::pages::{self, LINE, TEXT_SIZE};
use super::scale::{PIXELS_IN_A_MILLIMETRE, Scale};
use super::{bar, ring};
use crate::report::figure::Figure;
use crate::report::svg::canvas::{CENTRED, Canvas, FAINT, INK, MARGIN, RIGHT_ALIGNED};
use crate::report::svg::labels::{self, LEADER_WIDTH, TURNED_PITCH};
use crate::report::svg::lettering;

/// From one joint to the next.
const ADVANCE_IN_MILLIMETRES: f64 = 160.0;
const ADVANCE: f64 = ADVANCE_IN_MILLIMETRES * PIXELS_IN_A_MILLIMETRE;
/// How far a strip goes on beyond a joint.
const OVERHANG: f64 = 4.0 * PIXELS_IN_A_MILLIMETRE;
/// Where each strip has its first joint.
const LEFT: f64 = MARGIN + OVERHANG;
const RIGHT: f64 = LEFT + ADVANCE + OVERHANG;
const MAX_STRIPS: usize = 100;
/// Far below what a printer shows, and far above the errors of rounding.
const SLACK: f64 = 1e-6;

const ABOVE_STRIP: f64 = 26.0;
/// Across the page, clear of the name of the joint.
const STRIP_NUMBER: f64 = MARGIN + 70.0;
const BELOW_CAPTION: f64 = 5.0;
/// These are measured from the centre line.
const HALF_HEIGHT: f64 = 56.0;
const LEADER_END: f64 = 26.0;
const LETTERS_START: f64 = 29.0;
const ALIGNMENT_MARK: f64 = 44.0;
const LETTER_SIZE: f64 = 11.0;
const CAPITAL_HEIGHT: f64 = 8.0;
const BETWEEN_LETTERS: f64 = 4.0;
/// In one row. Their middles stay half a pitch from the joints.
const MAX_LETTERED: usize = (ADVANCE / TURNED_PITCH) as usize;

const JOINING: &str = "Cut out the strips, and cut each along the dashed line at its left end. Lay that edge \
    on the dashed line with the same number, so that the crosses meet, and tape it with the centre lines \
    along a straightedge. If a page ends within a strip, use the part that has the centre line.";

#[derive(Clone, Copy)]
struct Hole {
    mark: u64,
    /// Across the page.
    x: f64,
}

struct Strip {
    /// From 1.
    number: usize,
    is_last: bool,
    /// Where the ruler ends across the page, which is beyond it for all but the last strip.
    end: f64,
    /// With those in the overhangs.
    holes: Vec<Hole>,
}

pub fn draw(canvas: &mut Canvas, figure: &Figure, scale: Scale) {
    let steps = figure.modulus.unwrap_or(figure.length());
    let length = scale.of_steps(figure.grid, steps);
    let count = (((length - SLACK) / ADVANCE).ceil() as usize).max(1);
    if count > MAX_STRIPS {
        let length = format!("{} {}", figure.value(steps), scale.unit);
        let reason =
            format!("The drawing is left out, since {length} would take more than {MAX_STRIPS} strips.");
        pages::note(canvas, &format!("{reason} Measure the holes off from the list of their positions."));
        return;
    }
    bar::draw(canvas, scale);
    if let Some(modulus) = figure.modulus {
        let diameter = ring::diameter(figure, modulus, scale);
        let advice = format!(
            "The circle is too wide for the page, so it is unrolled. Wrap it around a disc or a tube with a \
             diameter of {diameter}, so that start and end meet. On a flat plate, use x and y from the list."
        );
        pages::note(canvas, &advice);
    }
    if count > 1 {
        pages::note(canvas, &format!("{JOINING} The joints lie {ADVANCE_IN_MILLIMETRES} mm apart."));
    }
    let first = if figure.modulus.is_some() { 0 } else { figure.marks[0] };
    let offsets: Vec<f64> =
        figure.marks.iter().map(|mark| scale.of_steps(figure.grid, mark - first)).collect();
    // In the middle of a lone strip, crowded letters can give way to both sides.
    let indent = if count == 1 { (ADVANCE - length) / 2.0 } else { 0.0 };
    for number in 1..=count {
        let left = LEFT + indent - ADVANCE * (number - 1) as f64;
        let holes = figure.marks.iter().zip(&offsets).map(|(&mark, offset)| Hole { mark, x: left + offset });
        let holes = holes.filter(|hole| (MARGIN..=RIGHT).contains(&hole.x));
        let strip = Strip { number, is_last: number == count, end: left + length, holes: holes.collect() };
        pages::reserve(canvas, ABOVE_STRIP + 2.0 * HALF_HEIGHT + LINE);
        strip.draw(canvas, figure, scale, count);
    }
}

impl Strip {
    fn draw(&self, canvas: &mut Canvas, figure: &Figure, scale: Scale, count: usize) {
        let top = canvas.y + ABOVE_STRIP;
        let y = top + HALF_HEIGHT;
        canvas.y = y + HALF_HEIGHT;
        canvas.frame((MARGIN, top), (RIGHT, canvas.y), FAINT, HAIR);
        canvas.line((MARGIN, y), (RIGHT, y), INK, HAIR);
        for hole in &self.holes {
            canvas.line((hole.x, y - ARM), (hole.x, y + ARM), INK, HAIR);
            holes::draw_ring(canvas, figure, scale, hole.mark, (hole.x, y));
        }

        let small = format!(r#"font-size="{TEXT_SIZE}""#);
        let caption = top - BELOW_CAPTION;
        if count > 1 {
            let text = format!("Strip {} of {count}", self.number);
            canvas.text((STRIP_NUMBER, caption), &small, text);
        }
        let is_ring = figure.modulus.is_some();
        if self.number > 1 || is_ring {
            draw_joint(canvas, LEFT, y);
            let name =
                if self.number > 1 { format!("joint {}", self.number - 1) } else { "start".to_owned() };
            canvas.text((MARGIN, caption), &small, name);
        }
        if !self.is_last {
            draw_joint(canvas, LEFT + ADVANCE, y);
            canvas.text(
                (RIGHT, caption),
                &format!("{small} {RIGHT_ALIGNED}"),
                format!("joint {}", self.number),
            );
        } else if is_ring {
            draw_joint(canvas, self.end, y);
            // Above the strip it could run into the captions.
            canvas.text((self.end, canvas.y + TEXT_SIZE), &format!("{small} {CENTRED}"), "end");
        }
        self.draw_letters(canvas, figure, y);
    }

    /// Letters stay between the joints, where they are neither cut off nor covered.
    fn draw_letters(&self, canvas: &mut Canvas, figure: &Figure, y: f64) {
        let mut own = self.holes.clone();
        own.retain(|hole| (LEFT - SLACK..=LEFT + ADVANCE + SLACK).contains(&hole.x));
        let lettered = labels::sample(&own, 2 * MAX_LETTERED);
        let width = |hole: &Hole| lettering::width(&holes::letters(figure, hole.mark), LETTER_SIZE);
        let pitch = lettered.iter().map(width).fold(0.0, f64::max) + BETWEEN_LETTERS;
        if lettered.windows(2).all(|pair| pair[1].x - pair[0].x >= pitch) {
            draw_row(canvas, figure, &lettered, pitch, y, Side::Above);
        } else {
            for (skipped, side) in [(0, Side::Above), (1, Side::Below)] {
                let row: Vec<Hole> = lettered.iter().copied().skip(skipped).step_by(2).collect();
                draw_row(canvas, figure, &row, pitch, y, side);
            }
        }
        if lettered.len() < own.len() {
            let counts = format!("{} of these {}", lettered.len(), own.len());
            pages::note(
                canvas,
                &format!("Only {counts} holes have room for their letters. Count on from those."),
            );
        }
    }
}

/// A dashed line across the strip, with a cross near each end.
fn draw_joint(canvas: &mut Canvas, x: f64, y: f64) {
    canvas.dashed_line((x, y - HALF_HEIGHT), (x, y + HALF_HEIGHT), INK, HAIR);
    let arm = ARM / 2.0;
    for middle in [y - ALIGNMENT_MARK, y + ALIGNMENT_MARK] {
        canvas.line((x - arm, middle - arm), (x + arm, middle + arm), INK, HAIR);
        canvas.line((x - arm, middle + arm), (x + arm, middle - arm), INK, HAIR);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

/// Letters on one side of the centre line at `y`, each with a line to its hole. If they crowd, they are turned.
fn draw_row(canvas: &mut Canvas, figure: &Figure, row: &[Hole], upright_pitch: f64, y: f64, side: Side) {
    let is_upright = upright_pitch * row.len() as f64 <= ADVANCE;
    let pitch = if is_upright { upright_pitch } else { TURNED_PITCH };
    let wanted: Vec<f64> = row.iter().map(|hole| hole.x).collect();
    let places = labels::spread(&wanted, pitch, LEFT + pitch / 2.0, LEFT + ADVANCE - pitch / 2.0);
    let away = |distance: f64| if side == Side::Above { y - distance } else { y + distance };
    let size = format!(r#"font-size="{LETTER_SIZE}""#);
    for (hole, x) in row.iter().zip(places) {
        canvas.line((hole.x, away(ARM)), (x, away(LEADER_END)), FAINT, LEADER_WIDTH);
        let letters = holes::letters(figure, hole.mark);
        let start = away(LETTERS_START);
        if is_upright {
            let baseline = if side == Side::Above { start } else { start + CAPITAL_HEIGHT };
            canvas.text((x, baseline), &format!("{size} {CENTRED}"), letters);
        } else {
            let anchor = if side == Side::Above { "" } else { RIGHT_ALIGNED };
            canvas.turned_text((x, start), -90.0, &format!("{size} {anchor}"), letters);
        }
    }
}
