//! The picture: a ruler to scale, a span for each length, and the stem plot.
//!
//! It brings its own background, so it reads the same on a light or a dark page. Its only text is
//! numbers and fixed words, so nothing needs escaping.

mod stems;

use crate::model::decimal::Grid;
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;

pub const WIDTH: f64 = 960.0;
pub const LEFT: f64 = 72.0;
pub const RIGHT: f64 = WIDTH - 48.0;
pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#9aa5b1";
pub const BLUE: &str = "#1565c0";
pub const RED: &str = "#c62828";
/// The width of a digit, with a margin for wide fonts.
pub const DIGIT: f64 = 7.8;
const MAX_LABELS: usize = 64;
const MAX_LABELLED_SPANS: usize = 50;
const MAX_SPANS: usize = 2_000;

/// SVG elements, and how far down the page they reach.
pub struct Canvas {
    body: String,
    pub y: f64,
}

impl Canvas {
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), colour: &str, width: f64) {
        let ((x1, y1), (x2, y2)) = (from, to);
        self.body += &format!(
            r#"<path d="M{x1:.1} {y1:.2}L{x2:.1} {y2:.2}" stroke="{colour}" stroke-width="{width:.2}"/>"#
        );
        self.body.push('\n');
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, fill: &str, outline: &str) {
        self.body += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\"/>\n"
        );
    }

    pub fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: impl std::fmt::Display) {
        self.body += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{text}</text>\n");
    }

    pub fn heading(&mut self, text: &str) {
        self.y += 34.0;
        self.text((24.0, self.y), r#"font-weight="bold""#, text);
        self.y += 14.0;
    }
}

pub const CENTRED: &str = r#"text-anchor="middle""#;
pub const RIGHT_ALIGNED: &str = r#"text-anchor="end""#;

pub fn picture(title: &str, problem: &Problem, ruler: Option<&Ruler>) -> String {
    let mut canvas = Canvas { body: String::new(), y: 34.0 };
    canvas.text((24.0, canvas.y), r#"font-size="17" font-weight="bold""#, title);
    if let Some(ruler) = ruler {
        let x = |mark: u64| LEFT + (RIGHT - LEFT) * (mark - ruler.marks()[0]) as f64 / ruler.length() as f64;
        draw_ruler(&mut canvas, ruler, problem.grid, &x);
        draw_spans(&mut canvas, ruler, problem, &x);
        stems::draw(&mut canvas, ruler, problem);
    }
    let height = (canvas.y + 22.0).ceil();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\" height=\"{height}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"12\" fill=\"{INK}\">\n<title>{title}</title>\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" rx=\"8\" fill=\"#fff\"/>\n{}</svg>\n",
        canvas.body
    )
}

/// At most `most` of the items, evenly spaced, with both ends.
fn sample<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    if items.len() <= most {
        return items.to_vec();
    }
    (0..most).map(|index| items[index * (items.len() - 1) / (most - 1)]).collect()
}

/// Moves ascending positions apart to `pitch`, as little as the page allows.
fn dodge(positions: &[f64], pitch: f64) -> Vec<f64> {
    // Pool neighbours that collide into runs, each centred on its members.
    let mut runs: Vec<(f64, usize)> = Vec::new();
    let start = |&(sum, count): &(f64, usize)| {
        let (half, margin) = (pitch * (count - 1) as f64 / 2.0, pitch / 2.0 + 8.0);
        (sum / count as f64 - half).min(WIDTH - margin - 2.0 * half).max(margin)
    };
    for &position in positions {
        let mut run = (position, 1);
        while let Some(before) = runs.pop_if(|before| start(before) + pitch * before.1 as f64 > start(&run)) {
            run = (before.0 + run.0, before.1 + run.1);
        }
        runs.push(run);
    }
    runs.iter().flat_map(|run| (0..run.1).map(move |index| start(run) + pitch * index as f64)).collect()
}

fn draw_ruler(canvas: &mut Canvas, ruler: &Ruler, grid: Grid, x: &impl Fn(u64) -> f64) {
    let labelled = sample(ruler.marks(), MAX_LABELS);
    let label_width =
        DIGIT * labelled.iter().map(|&mark| grid.value(mark).to_string().len()).max().unwrap_or(1) as f64;
    let is_upright = (label_width + 8.0) * labelled.len() as f64 <= 0.8 * WIDTH;
    let pitch = if is_upright { label_width + 8.0 } else { 14.0 };
    let baseline = canvas.y + 22.0 + if is_upright { 12.0 } else { label_width };
    let top = baseline + if is_upright { 22.0 } else { 44.0 };
    let positions: Vec<f64> = labelled.iter().map(|&mark| x(mark)).collect();
    for (&mark, at) in labelled.iter().zip(dodge(&positions, pitch)) {
        let turned = format!(r#"transform="rotate(-90 {:.1} {baseline:.1})""#, at + 4.0);
        let (shift, attributes) = if is_upright { (0.0, CENTRED) } else { (4.0, turned.as_str()) };
        canvas.text((at + shift, baseline), attributes, grid.value(mark));
        canvas.line((at, baseline + 4.0), (x(mark), top), FAINT, 0.7);
    }
    canvas.line((LEFT, top + 13.0), (RIGHT, top + 13.0), "#f3dfa9", 26.0);
    let mut ticks: Vec<f64> = ruler.marks().iter().map(|&mark| x(mark)).collect();
    ticks.dedup_by(|next, kept| *next - *kept < 0.3);
    let width = if ticks.len() > 30 { 1.0 } else { 2.0 };
    ticks.into_iter().for_each(|at| canvas.line((at, top), (at, top + 26.0), INK, width));
    canvas.y = top + 26.0;
}

fn draw_spans(canvas: &mut Canvas, ruler: &Ruler, problem: &Problem, x: &impl Fn(u64) -> f64) {
    // Finding a span takes a pass over the marks.
    let lengths = sample(&problem.lengths, MAX_SPANS.min(20_000_000 / ruler.marks().len()));
    let pairs = lengths.iter().flat_map(|&(length, copies)| ruler.pairs(length).take(copies as usize));
    let spans = sample(&pairs.collect::<Vec<_>>(), MAX_SPANS);
    let label = |(left, right): (u64, u64)| problem.grid.value(right - left).to_string();
    if spans.len() > MAX_LABELLED_SPANS {
        let share = if lengths.len() < problem.lengths.len() {
            "An even sample of the lengths"
        } else {
            "Each length"
        };
        canvas.heading(&format!("{share} between its two marks, shortest first"));
        let pitch = (420.0 / spans.len() as f64).min(4.0);
        for (row, &(left, right)) in spans.iter().enumerate() {
            let y = canvas.y + pitch * row as f64;
            canvas.line((x(left), y), (x(right).max(x(left) + 1.0), y), BLUE, (0.6 * pitch).max(0.25));
            if row % spans.len().div_ceil(10) == 0 {
                canvas.text(
                    (LEFT - 6.0, y + 4.0),
                    r#"text-anchor="end" font-size="10""#,
                    label((left, right)),
                );
            }
        }
        canvas.y += pitch * spans.len() as f64;
        return;
    }
    let (top, mut lanes) = (canvas.y, Vec::<Vec<(f64, f64)>>::new());
    let mut placed = Vec::new();
    for &(left, right) in &spans {
        let (middle, half_label) =
            ((x(left) + x(right)) / 2.0, DIGIT * label((left, right)).len() as f64 / 2.0);
        let room = (x(left).min(middle - half_label) - 4.0, x(right).max(middle + half_label) + 4.0);
        let is_free = |lane: &Vec<(f64, f64)>| lane.iter().all(|taken| taken.1 < room.0 || room.1 < taken.0);
        let lane = lanes.iter().position(is_free).unwrap_or(lanes.len());
        lanes.resize(lanes.len().max(lane + 1), Vec::new());
        lanes[lane].push(room);
        placed.push((left, right, middle, top + 26.0 + 20.0 * lane as f64));
    }
    canvas.y += 12.0 + 20.0 * lanes.len() as f64;
    for mark in sample(ruler.marks(), MAX_LABELS) {
        canvas.line((x(mark), top), (x(mark), canvas.y), "#dde2e8", 1.0);
    }
    for (left, right, middle, y) in placed {
        canvas.line((x(left), y), (x(right), y), BLUE, 1.5);
        [left, right].into_iter().for_each(|mark| canvas.dot((x(mark), y), 2.0, BLUE, BLUE));
        canvas.text((middle, y - 4.0), CENTRED, label((left, right)));
    }
}
