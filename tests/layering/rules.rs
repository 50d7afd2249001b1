//! What the modules may not do.

use crate::resolve::resolve;
use crate::sources::{self, Module, Path};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Each may import only those before it.
const LAYERS: [&str; 13] = [
    "numerics",
    "language",
    "simulation",
    "text",
    "settings",
    "drawing",
    "figure",
    "course",
    "homework",
    "experiments",
    "page",
    "cli",
    "web",
];

/// The one file outside an experiment's folder that may name it.
const EXPERIMENT_LIST: &str = "experiments/mod.rs";

/// The folders under `experiments` that are not one experiment's.
const SHARED: [&str; 2] = ["common", "tests"];

/// For each file, the files that it imports, each with one path that does so.
type Imports<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// Takes each file's text by its path under `src`, and returns a line for each fault.
pub fn faults(files: &BTreeMap<String, String>) -> Vec<String> {
    let modules = sources::read(files);
    let (mut faults, mut imports) = (BTreeSet::new(), Imports::new());
    for (path, module) in &modules {
        let file = module.file.as_str();
        if let Some(top) = path.first().filter(|_| rank(path).is_none()) {
            faults.insert(format!("{top} is not a layer"));
        }
        if module.downcasts {
            faults.insert(format!("{file} downcasts"));
        }
        for mention in &module.mentions {
            let Some(target) = resolve(&modules, path, &mention.path) else { continue };
            for used in [&target.named].into_iter().chain(&target.home).filter(|used| is_later(used, path)) {
                faults.insert(format!("{file} imports {}, which is not an earlier layer", used[0]));
            }
            let is_outsider =
                |name: &&str| file != EXPERIMENT_LIST && experiment(&modules, path) != Some(name);
            if let Some(name) = experiment(&modules, &target.named).filter(is_outsider) {
                faults.insert(format!("{file} names the experiment {name}"));
            }
            // A re-export only passes an item on. Whoever uses the item imports the file that defines it.
            let home = target.home.filter(|_| !mention.is_reexport).map(|home| modules[&home].file.as_str());
            if let Some(home) = home.filter(|&home| home != file) {
                imports.entry(file).or_default().entry(home).or_insert(mention.path.join("::"));
            }
        }
    }
    faults.extend(imports.keys().filter_map(|file| circle(&imports, file)));
    faults.into_iter().collect()
}

fn rank(module: &Path) -> Option<usize> {
    let top = module.first()?;
    LAYERS.iter().position(|layer| layer == top)
}

fn is_later(used: &Path, user: &Path) -> bool {
    rank(used).zip(rank(user)).is_some_and(|(used, user)| used > user)
}

/// The experiment whose folder holds this module.
fn experiment<'a>(modules: &BTreeMap<Path, Module>, module: &'a Path) -> Option<&'a str> {
    let name = module.get(1).filter(|name| module[0] == "experiments" && !SHARED.contains(&name.as_str()))?;
    let folder = format!("experiments/{name}/");
    modules.values().any(|module| module.file.starts_with(&folder)).then_some(name)
}

/// The shortest circle through `start` in which it is the first file by name, so that each is told once.
fn circle(imports: &Imports, start: &str) -> Option<String> {
    let (mut queue, mut seen) = (VecDeque::from([(start, format!("circle: {start}"))]), BTreeSet::new());
    while let Some((file, story)) = queue.pop_front() {
        for (&next, path) in imports.get(file).into_iter().flatten() {
            let story = format!("{story} -> {next} ({path})");
            if next == start {
                return Some(story);
            }
            if next > start && seen.insert(next) {
                queue.push_back((next, story));
            }
        }
    }
    None
}
