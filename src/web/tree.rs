//! A figure is described as a tree of nodes, and the DOM is patched to match. Text only ever becomes text nodes.

use super::dom;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Attribute,
    /// Set when the description changes, which leaves half-typed text alone.
    Property,
    /// Set whenever the DOM differs, which takes back a move or a tick that was refused.
    Enforced,
}

/// Boxed, because the views hand nodes around by value, and moving a pointer takes far less code.
#[derive(Default)]
pub struct Node(Box<Contents>);

#[derive(Default)]
struct Contents {
    /// A tag, then its classes after a dot. Empty for a text node.
    kind: &'static str,
    text: String,
    values: Vec<(Place, &'static str, String)>,
    children: Vec<Node>,
    live: Option<web_sys::Node>,
}

#[inline(never)]
pub fn element(kind: &'static str) -> Node {
    Node(Box::new(Contents { kind, ..Contents::default() }))
}

#[inline(never)]
pub fn text(text: &str) -> Node {
    let mut node = nothing();
    node.0.text = text.into();
    node
}

/// Holds the place of something absent, so that its siblings keep their elements, and with them the focus.
pub fn nothing() -> Node {
    element("")
}

impl Node {
    #[inline(never)]
    fn with(mut self, place: Place, name: &'static str, value: &str) -> Node {
        self.0.values.push((place, name, value.into()));
        self
    }

    pub fn attr(self, name: &'static str, value: &str) -> Node {
        self.with(Place::Attribute, name, value)
    }

    #[inline(never)]
    pub fn flag(self, name: &'static str, on: bool) -> Node {
        if on { self.attr(name, "true") } else { self }
    }

    pub fn prop(self, name: &'static str, value: &str) -> Node {
        self.with(Place::Property, name, value)
    }

    pub fn enforce(self, name: &'static str, value: &str) -> Node {
        self.with(Place::Enforced, name, value)
    }

    pub fn checked(self, on: bool) -> Node {
        self.enforce("checked", if on { "true" } else { "" })
    }

    #[inline(never)]
    pub fn child(mut self, child: Node) -> Node {
        self.0.children.push(child);
        self
    }

    #[inline(never)]
    pub fn text(self, content: &str) -> Node {
        self.child(text(content))
    }

    pub fn children(mut self, children: impl Iterator<Item = Node>) -> Node {
        for child in children {
            self = self.child(child);
        }
        self
    }

    /// A description of an element that exists already and is empty.
    pub fn adopting(existing: &Element) -> Node {
        let mut node = nothing();
        node.0.live = Some(existing.clone().into());
        node
    }

    /// Makes this node's element match `next`. `touched` says whether the reader may have changed a control since.
    pub fn update(&mut self, next: Node, touched: bool) {
        let old = std::mem::replace(self, next);
        self.0.patch(old.0, touched);
    }
}

impl Contents {
    fn build(&mut self) -> web_sys::Node {
        let (tag, classes) = self.kind.split_once('.').unwrap_or((self.kind, ""));
        if tag.is_empty() {
            return self.live.insert(dom::document().create_text_node(&self.text).unchecked_into()).clone();
        }
        let element = dom::create(tag);
        if !classes.is_empty() {
            let _ = element.set_attribute("class", classes);
        }
        self.patch(Node::adopting(&element).0, false);
        element.into()
    }

    #[expect(clippy::boxed_local, reason = "moving the contents out would copy them")]
    fn patch(&mut self, old: Box<Contents>, touched: bool) {
        let Some(live) = old.live else { return };
        if self.text != old.text {
            live.set_node_value(Some(&self.text));
        }
        if touched || self.values != old.values {
            self.patch_values(live.unchecked_ref(), &old.values);
        }
        let mut old_children = old.children.into_iter().map(|child| child.0);
        for Node(child) in &mut self.children {
            match old_children.next() {
                Some(old) if old.kind == child.kind => child.patch(old, touched),
                Some(old) => drop(old.live.map(|stale| live.replace_child(&child.build(), &stale))),
                None => drop(live.append_child(&child.build())),
            }
        }
        for stale in old_children.filter_map(|old| old.live) {
            let _ = live.remove_child(&stale);
        }
        self.live = Some(live);
    }

    fn patch_values(&self, element: &Element, old: &[(Place, &'static str, String)]) {
        for (_, name, _) in old.iter().filter(|old| self.values.iter().all(|new| new.1 != old.1)) {
            let _ = element.remove_attribute(name);
        }
        for entry @ (place, name, value) in &self.values {
            if *place == Place::Attribute {
                if !old.contains(entry) {
                    let _ = element.set_attribute(name, value);
                }
            } else if *place == Place::Enforced || !old.contains(entry) {
                let value = if *name == "checked" { JsValue::from(!value.is_empty()) } else { value.into() };
                if dom::get(element, name) != value {
                    dom::set(element, name, &value);
                }
            }
        }
    }
}
