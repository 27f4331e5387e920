//! What quads are drawn with, beyond what each holds itself: a blend, a shader and a clip.

use std::collections::BTreeMap;

use crate::content::{Blend, Content, Named};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// Never [`Blend::Add`], which a quad holds itself, so that lights do not split a batch.
    pub blend: Blend,
    pub material: Option<Material>,
    /// Left, top, right and bottom, in the batch's coordinates.
    pub clip: Option<[f32; 4]>,
    /// In place of the batch's.
    pub views: Option<[super::View; 2]>,
}

impl Style {
    pub fn blended(self, blend: Blend) -> Self {
        Self { blend: if blend == Blend::Add { Blend::Normal } else { blend }, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub shader: u32,
    /// Which of the scene's `uniforms` it has. Each shader's shared ones come first, by its id.
    pub uniforms: u32,
}

impl Material {
    pub fn shared(shader: u32) -> Self {
        Self { shader, uniforms: shader }
    }
}

pub type Uniforms = BTreeMap<String, [f32; 4]>;

/// What scripts have set. It goes by names, and so outlasts a reload.
#[derive(Default)]
pub struct Shading {
    /// By layer, or with `None` for the screen: the shader in place of the declared one.
    pub chosen: BTreeMap<Option<String>, Option<String>>,
    /// By shader.
    pub shared: Named<Uniforms>,
    /// By entity id.
    pub own: BTreeMap<u64, Uniforms>,
}

impl Shading {
    pub(super) fn material_of(
        &self,
        layer: Option<&String>,
        declared: Option<u32>,
        content: &Content,
    ) -> Option<Material> {
        let chosen = self.chosen.iter().find(|(target, _)| target.as_ref() == layer);
        let id = |name: &Option<String>| Some(content.shaders.get_index_of(name.as_ref()?)? as u32);
        chosen.map_or(declared, |(_, name)| id(name)).map(Material::shared)
    }

    /// Adds a set, in the order in which the shader declares them, and returns its number.
    pub(super) fn add_values(
        &self,
        shader: u32,
        own: Option<&Uniforms>,
        content: &Content,
        sets: &mut UniformSets,
    ) -> u32 {
        let shared = self.shared.get(&content.shaders.keys()[shader as usize]);
        let set = |name| [own, shared].into_iter().find_map(|values| values?.get(name).copied());
        let declared = content.shaders[shader as usize].uniforms.iter();
        sets.ranges.push(sets.values.len()..sets.values.len() + declared.len());
        sets.values.extend(declared.map(|(name, uniform)| set(name).unwrap_or(uniform.start)));
        sets.ranges.len() as u32 - 1
    }
}

/// The values that a scene's materials name.
#[derive(Clone, Default)]
pub struct UniformSets {
    values: Vec<[f32; 4]>,
    ranges: Vec<std::ops::Range<usize>>,
}

impl UniformSets {
    pub fn of(&self, material: Material) -> Option<&[[f32; 4]]> {
        self.values.get(self.ranges.get(material.uniforms as usize)?.clone())
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.ranges.clear();
    }
}
