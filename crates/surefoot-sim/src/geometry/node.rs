//! What a glTF node's name and custom properties say of the surfaces under it.

use serde_json::Value;
use surefoot::world::{Material, Tags};
use surefoot_adapter::{tags_in_name, tags_negated_in_name};

use super::{Doubt, extras};
use crate::error::Error;

/// The tags and the material of a node, which its children inherit. It is for an engine that loads glTF itself. The
/// default is that of the scene's root.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)] // Only for Surefoot's own crates.
pub struct NodeSurface {
    tags: Tags,
    /// Those that its own name negates.
    negated: Tags,
    material: Material,
    /// Whether the node's own properties give its tags.
    is_stated: bool,
}

impl Default for NodeSurface {
    fn default() -> Self {
        Self { tags: Tags::NONE, negated: Tags::NONE, material: Material::PLAIN, is_stated: false }
    }
}

impl NodeSurface {
    /// That of a child with this name and these `extras`, which are JSON. What cannot be used is added to `warnings`, and so
    /// is a name such as `Water_Tower`, which makes something passable.
    ///
    /// # Errors
    /// If a property has a value of the wrong kind, or one that is out of range.
    pub fn child(self, name: &str, extras: &str, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let child =
            self.child_with(name, name, &serde_json::from_str(extras).unwrap_or_default(), warnings)?;
        // An engine puts a node's triangles on a child, whose name the node's own properties overrule.
        let doubt =
            Doubt::among([name].into_iter(), self.tags).filter(|_| !child.is_stated && !self.is_stated);
        warnings.extend(doubt.as_ref().map(Doubt::warning));
        Ok(child)
    }

    pub(super) const fn is_stated(&self) -> bool {
        self.is_stated
    }

    /// `label` stands for the node in messages.
    pub(super) fn child_with(
        mut self,
        name: &str,
        label: &str,
        extras: &Value,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let properties = extras::read(extras, label, warnings)?;
        self.negated = tags_negated_in_name(name);
        self.tags = self.tags.without(self.negated) | tags_in_name(name);
        self.is_stated = properties.tags.is_some();
        properties.apply(&mut self.tags, &mut self.material);
        Ok(self)
    }

    /// The tags of the node's own triangles, given those in the names of their mesh and of its material.
    pub fn tags(&self, named: Tags) -> Tags {
        if self.is_stated { self.tags } else { self.tags | named.without(self.negated) }
    }

    /// How its triangles feel.
    pub const fn material(&self) -> Material {
        self.material
    }
}
