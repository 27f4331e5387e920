//! Compiles our shaders, and the game's on top of them. One that does not compile keeps its last good version.

use std::collections::HashMap;
use std::sync::Arc;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams, RenderingBackend,
    ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType,
    VertexAttribute, VertexFormat, VertexStep,
};

use crate::content::{Blend, Content, Named, Shader, Uniform};
use crate::diagnostic::{Diagnostic, Faults, Place, Source};
use crate::scene::{Material, Scene};

#[derive(Clone, Copy)]
pub enum Subject {
    Quads,
    /// A whole layer or screen.
    Picture,
}

/// A shader for each [`Subject`].
struct Program {
    shaders: [ShaderId; 2],
    /// By subject, and then by blend.
    pipelines: [Vec<Pipeline>; 2],
    uniforms: Named<Uniform>,
}

pub struct Programs {
    plain: Program,
    /// By name: the text that was last tried, its errors, and the last program that compiled.
    games: HashMap<String, (Arc<Source>, Faults, Option<Program>)>,
    content: Option<Arc<Content>>,
    /// Kept to save allocating for each call.
    values: Vec<f32>,
}

impl Programs {
    pub fn new(gpu: &mut dyn RenderingBackend) -> Self {
        let plain = Program::compile(gpu, None).expect("the built-in shaders are GLSL 100");
        Self { plain, games: HashMap::new(), content: None, values: Vec::new() }
    }

    /// Compiles what is new, and returns the errors of all that are broken.
    pub fn follow(&mut self, gpu: &mut dyn RenderingBackend, content: &Arc<Content>) -> Faults {
        let mut old = std::mem::take(&mut self.games);
        for (name, shader) in &content.shaders {
            let entry = match old.remove(name) {
                Some(same) if same.0 == shader.source => same,
                earlier => {
                    let last_good = earlier.and_then(|(.., program)| program);
                    match Program::compile(gpu, Some(shader)) {
                        Ok(program) => {
                            last_good.into_iter().for_each(|program| program.delete(gpu));
                            (shader.source.clone(), Faults::default(), Some(program))
                        }
                        Err(faults) => (shader.source.clone(), faults, last_good),
                    }
                }
            };
            self.games.insert(name.clone(), entry);
        }
        old.into_values().filter_map(|(.., program)| program).for_each(|program| program.delete(gpu));
        self.content = Some(content.clone());
        self.games.values().flat_map(|(_, faults, _)| faults.clone()).collect::<Faults>().sorted()
    }

    /// Makes a pipeline the current one. `own` are the two vectors that our own part of it takes.
    pub fn apply(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        (subject, blend, material): (Subject, Blend, Option<Material>),
        scene: &Scene,
        between: f32,
        own: [[f32; 4]; 2],
    ) {
        let shaded = material.and_then(|material| {
            let (name, shader) = self.content.as_ref()?.shaders.get_index(material.shader as usize)?;
            Some((self.games.get(name)?.2.as_ref()?, shader, scene.uniforms.of(material)?))
        });
        self.values.clear();
        self.values.extend(own.into_iter().flatten().chain([scene.seconds_at(between)]));
        if let Some((program, shader, values)) = shaded {
            // By name, since the last good program may have other uniforms than the file now has.
            for (name, uniform) in &program.uniforms {
                let value = shader
                    .uniforms
                    .get_index_of(name)
                    .and_then(|index| values.get(index))
                    .unwrap_or(&uniform.start);
                self.values.extend(&value[..uniform.components]);
            }
        }
        gpu.apply_pipeline(
            &shaded.map_or(&self.plain, |(program, ..)| program).pipelines[subject as usize][blend as usize],
        );
        gpu.apply_uniforms_from_bytes(self.values.as_ptr().cast(), size_of_val(&self.values[..]));
    }
}

impl Program {
    fn compile(gpu: &mut dyn RenderingBackend, games: Option<&Shader>) -> Result<Self, Faults> {
        let quads = compile_stage(gpu, Subject::Quads, games)?;
        let picture =
            compile_stage(gpu, Subject::Picture, games).inspect_err(|_| gpu.delete_shader(quads))?;
        let pipelines = [(Subject::Quads, quads), (Subject::Picture, picture)].map(|(subject, shader)| {
            Blend::ALL.iter().map(|&blend| pipeline(gpu, subject, shader, blend)).collect()
        });
        Ok(Self {
            shaders: [quads, picture],
            pipelines,
            uniforms: games.map(|shader| shader.uniforms.clone()).unwrap_or_default(),
        })
    }

    fn delete(self, gpu: &mut dyn RenderingBackend) {
        self.pipelines.into_iter().flatten().for_each(|pipeline| gpu.delete_pipeline(pipeline));
        self.shaders.into_iter().for_each(|shader| gpu.delete_shader(shader));
    }
}

/// Our names begin with `hc_`, to stay clear of the game's.
fn compile_stage(
    gpu: &mut dyn RenderingBackend,
    subject: Subject,
    games: Option<&Shader>,
) -> Result<ShaderId, Faults> {
    let (vertex, fragment, own, textures) = match subject {
        Subject::Quads => (
            include_str!("quad.vert"),
            include_str!("quad.frag"),
            ["hc_view", "hc_settings"],
            &["hc_page", "hc_places"][..],
        ),
        Subject::Picture => (
            include_str!("picture.vert"),
            include_str!("picture.frag"),
            ["hc_area", "hc_sizes"],
            &["hc_picture"][..],
        ),
    };
    let mut uniforms: Vec<_> = own.iter().map(|name| UniformDesc::new(name, UniformType::Float4)).collect();
    uniforms.push(UniformDesc::new("time", UniformType::Float1));
    uniforms.extend(games.iter().flat_map(|shader| &shader.uniforms).map(|(name, uniform)| {
        UniformDesc::new(
            name,
            [UniformType::Float1, UniformType::Float2, UniformType::Float3, UniformType::Float4]
                [uniform.components - 1],
        )
    }));
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: textures.iter().map(|&name| name.into()).collect(),
    };

    let heading = format!("#version 100\n{}\n", if games.is_some() { "#define HC_SHADED" } else { "" });
    let (vertex, ours) = (format!("{heading}{vertex}"), format!("{heading}{fragment}"));
    let fragment = format!("{ours}{}", games.map_or("", |shader| &shader.source.text));
    gpu.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta).map_err(|error| {
        let log = match error {
            ShaderError::CompilationError { error_message: log, .. } | ShaderError::LinkError(log) => log,
            ShaderError::FFINulError(_) => "it has a NUL character".into(),
        };
        match games {
            Some(shader) => faults_in(&log, &shader.source, ours.lines().count()),
            None => Diagnostic::general(log).into(),
        }
    })
}

/// Drivers write `0:12(3): error: ...`, `0(12) : error ...` or `ERROR: 0:12: ...`, counting our lines too.
fn faults_in(log: &str, source: &Arc<Source>, our_lines: usize) -> Faults {
    let fault = |line: &str| {
        let located = line.trim_start_matches("ERROR: ").strip_prefix('0').and_then(|rest| rest.get(1..));
        let number =
            located.and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok());
        let message = located.map_or(line, |rest| {
            rest.trim_start_matches(|c: char| c.is_ascii_digit() || "():, ".contains(c))
        });
        let place = Place::line(source, number.unwrap_or(0).saturating_sub(our_lines).max(1));
        place.error(message.trim_start_matches("error").trim_start_matches([':', ' ']))
    };
    let errors: Faults =
        log.lines().filter(|line| line.to_lowercase().contains("error")).take(3).map(fault).collect();
    if errors.is_empty() { fault(log.trim()).into() } else { errors }
}

fn pipeline(gpu: &mut dyn RenderingBackend, subject: Subject, shader: ShaderId, blend: Blend) -> Pipeline {
    // After the first, in the order of `Quad`'s fields.
    let attributes = [
        VertexAttribute::with_buffer("hc_unit", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("hc_pivots", VertexFormat::Float4, 1),
        VertexAttribute::with_buffer("hc_box", VertexFormat::Float4, 1),
        VertexAttribute::with_buffer("hc_angles", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("hc_source", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("hc_color", VertexFormat::Byte4, 1),
        VertexAttribute::with_buffer("hc_image_and_effect", VertexFormat::Short2, 1),
    ];
    let layouts = [
        BufferLayout::default(),
        BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() },
    ];
    let (layouts, attributes) = match subject {
        Subject::Quads => (&layouts[..], &attributes[..]),
        Subject::Picture => (&layouts[..1], &attributes[..1]),
    };
    let covering =
        BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let color = match blend {
        Blend::Normal | Blend::Add => covering,
        Blend::Multiply => BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::DestinationColor),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        ),
        Blend::Screen => BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceColor),
        ),
    };
    gpu.new_pipeline(
        layouts,
        attributes,
        shader,
        PipelineParams { color_blend: Some(color), alpha_blend: Some(covering), ..PipelineParams::default() },
    )
}
