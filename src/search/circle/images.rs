//! The images of a set of marks under rotation and mirroring. Together they are its *class*.

use super::instance::Instance;

/// The distinct images of the ascending `marks` that contain all of `wanted`. Each ascends, and the least is first.
pub fn images_with(instance: &Instance, marks: &[i64], wanted: &[i64]) -> Vec<Vec<i64>> {
    let mut images = Vec::new();
    for &origin in marks {
        for sign in [1, -1] {
            // The map takes `origin` to the first wanted mark.
            let source_of = |image: i64| instance.wrap(origin + sign * (image - wanted[0]));
            let image_of = |mark: i64| instance.wrap(wanted[0] + sign * (mark - origin));
            if wanted[1..].iter().all(|&image| marks.binary_search(&source_of(image)).is_ok()) {
                let mut image: Vec<i64> = marks.iter().map(|&mark| image_of(mark)).collect();
                image.sort_unstable();
                images.push(image);
            }
        }
    }
    images.sort_unstable();
    images.dedup();
    images
}

/// The least image of the ascending `marks` that contains the pinned marks. Some image must.
pub fn least_image(instance: &Instance, marks: &[i64]) -> Vec<i64> {
    images_with(instance, marks, &instance.pinned).swap_remove(0)
}
