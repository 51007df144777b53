//! The `hkaSkeleton` objects of a packfile.

use super::{Item, Packfile};
use crate::base::diagnostic::Result;
use crate::base::limits;
use crate::base::order::Order;

const HINT: &str = "convert the skeleton's .hkx to XML again";

pub struct Skeleton {
    pub name: String,
    pub bones: Vec<Bone>,
}

/// A bone at rest, relative to its parent. Every number is finite.
pub struct Bone {
    pub name: String,
    /// Always an earlier bone, as Havok requires.
    pub parent: Option<usize>,
    pub translation: [f32; 3],
    /// A quaternion, as x, y, z, w.
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

/// Every skeleton of a file. The one that clips animate comes first, before any ragdoll.
pub fn skeletons(file: &Packfile) -> Result<Vec<Skeleton>> {
    let listed = file.main("hkaAnimationContainer").and_then(|container| container.field("skeletons"));
    let first = listed.and_then(|listed| listed.tokens().next());
    let mut all: Vec<_> = file.objects().filter(|object| object.class() == "hkaSkeleton").collect();
    all.order_by_key(|object| Some(object.name()) != first);
    all.into_iter().map(skeleton).collect()
}

/// A list that has as many finite numbers for each bone.
struct Numbers<'a> {
    values: Vec<f32>,
    /// Where a fault in it is shown.
    place: Item<'a>,
}

/// `each` is how many numbers a bone may have, the usual count first.
fn numbers<'a>(object: Item<'a>, name: &str, bones: usize, each: &[usize]) -> Result<Numbers<'a>> {
    let Numbers { values, place } = match object.field(name) {
        Some(field) => Numbers { values: field.reals()?, place: field },
        None => Numbers { values: Vec::new(), place: object },
    };
    if !each.iter().any(|each| values.len() == bones * each) {
        let cause = format!("`{name}` has {} numbers, but {bones} bones need {}", values.len(), bones * each[0]);
        return Err(place.error(cause).hint(HINT));
    }
    if !values.iter().all(|value| value.is_finite()) {
        return Err(place.error(format!("`{name}` has a number that is not finite")).hint(HINT));
    }
    Ok(Numbers { values, place })
}

fn skeleton(object: Item) -> Result<Skeleton> {
    let count = limits::BONES.check(object.list("bones").count())?;
    let parents = numbers(object, "parentIndices", count, &[1])?;
    // Some writers pad the translation and the scale to four numbers.
    let poses = numbers(object, "referencePose", count, &[10, 12])?.values;
    let each = poses.len() / count.max(1);

    let mut bones = Vec::with_capacity(count);
    for (index, bone) in object.list("bones").enumerate() {
        let name = bone.string("name").to_owned();
        let parent = parents.values[index];
        if parent >= index as f32 {
            let cause = format!("bone {index} `{name}` has parent {parent}, but a parent must come before its child");
            return Err(parents.place.error(cause).hint(HINT));
        }
        let vector_length = (each - 4) / 2;
        let translation = &poses[index * each..];
        let rotation = &translation[vector_length..];
        let scale = &rotation[4..];
        bones.push(Bone {
            name,
            parent: (parent >= 0.0).then_some(parent as usize),
            translation: first(translation),
            rotation: first(rotation),
            scale: first(scale),
        });
    }
    Ok(Skeleton { name: object.string("name").to_owned(), bones })
}

fn first<const N: usize>(values: &[f32]) -> [f32; N] {
    std::array::from_fn(|index| values[index])
}
