mod arrays;
mod lists;
mod spacing;

use minruler::Rules;
use minruler::internals::model::problem::Problem;
use minruler::internals::search::line::problem::instance::Instance;

fn instance(lengths: impl IntoIterator<Item = u64>, rules: &Rules) -> Instance {
    Instance::new(&Problem::with_rules(lengths, rules).unwrap())
}
