//! What a character moves in.

use surefoot::math::{Pose, Rotation};
use surefoot::world::{ColliderId, Material, Movement, Tags};
use surefoot_level::{BakedLevel, Mover};
use wasm_bindgen::prelude::*;

/// The seven tags that are not the game's own, for a message to list.
const BUILT_IN_TAGS: Tags = Tags::from_bits(0b111_1111);

fn tags(names: Option<String>) -> Result<Tags, JsError> {
    names.unwrap_or_default().replace(',', " ").split_whitespace().try_fold(Tags::NONE, |tags, name| {
        let known = Tags::ALL.named().find(|tag| tag.1 == name);
        let (tag, _) =
            known.ok_or_else(|| JsError::new(&format!("`{name}` is not one of {BUILT_IN_TAGS:?}")))?;
        Ok(tags | tag)
    })
}

#[wasm_bindgen(typescript_custom_section)]
const SURFACE: &str = r#"
/** How a surface feels. What is left out is as on plain ground. */
export interface Surface {
  /** Scales acceleration and deceleration. Ice is about 0.1. */
  grip?: number;
  /** Scales the speed of walking and swimming. Mud is about 0.5. */
  speedScale?: number;
  /** Of a conveyor or a current, in m/s. */
  velocity?: [number, number, number];
  /** The game's own whole number, as for footsteps. */
  material?: number;
}
"#;

#[wasm_bindgen]
extern "C" {
    /// A JavaScript object that says how a surface feels.
    #[wasm_bindgen(typescript_type = "Surface")]
    #[derive(Debug)]
    pub type Surface;

    #[wasm_bindgen(method, getter)]
    fn grip(this: &Surface) -> Option<f32>;
    #[wasm_bindgen(method, getter, js_name = speedScale)]
    fn speed_scale(this: &Surface) -> Option<f32>;
    #[wasm_bindgen(method, getter)]
    fn velocity(this: &Surface) -> Option<Vec<f32>>;
    #[wasm_bindgen(method, getter)]
    fn material(this: &Surface) -> Option<u32>;

    #[wasm_bindgen(js_namespace = Object)]
    fn keys(object: &Surface) -> Vec<String>;
}

fn material(surface: &Surface) -> Result<Material, JsError> {
    let known = ["grip", "speedScale", "velocity", "material"];
    if let Some(key) = keys(surface).into_iter().find(|key| !known.contains(&key.as_str())) {
        return Err(JsError::new(&format!("a surface has no `{key}`: use {}", known.join(", "))));
    }
    let grip = surface.grip().unwrap_or(1.0);
    let speed_scale = surface.speed_scale().unwrap_or(1.0);
    if ![grip, speed_scale].iter().all(|scale| (0.0..=Material::MOST).contains(scale)) {
        return Err(JsError::new("a surface's grip and speedScale must be from 0 to 100"));
    }
    let velocity = surface.velocity().map_or(Some([0.0; 3]), |given| <[f32; 3]>::try_from(given).ok());
    let velocity = velocity.filter(|parts| parts.iter().all(|part| part.is_finite()));
    let velocity = velocity.ok_or_else(|| JsError::new("a surface's velocity must be three numbers"))?;
    let id = surface.material().unwrap_or(0);
    Ok(Material::PLAIN.with_grip(grip).with_speed_scale(speed_scale).with_velocity(velocity).with_id(id))
}

/// An `ArrayBuffer` crosses as no bytes at all.
pub(crate) fn file(bytes: Vec<u8>) -> Result<Vec<u8>, JsError> {
    if bytes.is_empty() {
        Err(JsError::new("there are no bytes: pass a Uint8Array, as `new Uint8Array(buffer)`"))
    } else {
        Ok(bytes)
    }
}

/// Collects a level's triangles. `tags` are words such as `"climb ledge"`.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct LevelBuilder(surefoot_level::LevelBuilder, Material);

#[wasm_bindgen]
impl LevelBuilder {
    /// A builder with nothing in it.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Says how everything that is added from now on feels.
    #[wasm_bindgen(js_name = setSurface)]
    pub fn set_surface(&mut self, surface: &Surface) -> Result<(), JsError> {
        self.1 = material(surface)?;
        Ok(())
    }

    /// Adds a box by its centre and its size, in metres.
    #[wasm_bindgen(js_name = addBox)]
    #[expect(clippy::too_many_arguments, reason = "plain numbers cross to JavaScript best")]
    pub fn add_box(
        &mut self,
        x: f32,
        y: f32,
        z: f32,
        width: f32,
        height: f32,
        depth: f32,
        tags: Option<String>,
    ) -> Result<(), JsError> {
        self.0.add_box([x, y, z], [width, height, depth], self::tags(tags)?).with_material(self.1);
        Ok(())
    }

    /// Adds a mesh: three numbers to a corner, and three indices to a triangle. With no indices, corners come in threes.
    #[wasm_bindgen(js_name = addMesh)]
    pub fn add_mesh(
        &mut self,
        positions: &[f32],
        indices: Option<Vec<u32>>,
        tags: Option<String>,
    ) -> Result<(), JsError> {
        let (corners, spare) = positions.as_chunks::<3>();
        let indices = indices.unwrap_or_else(|| (0..corners.len() as u32).collect());
        if !spare.is_empty()
            || !indices.len().is_multiple_of(3)
            || indices.iter().any(|index| *index as usize >= corners.len())
        {
            return Err(JsError::new(
                "a mesh needs three numbers for each corner, and three of its corners for each triangle",
            ));
        }
        let triangles =
            indices.as_chunks::<3>().0.iter().map(|face| face.map(|index| corners[index as usize]));
        self.0.add_mesh(triangles, self::tags(tags)?).with_material(self.1);
        Ok(())
    }

    /// The level.
    pub fn build(&self) -> Result<Level, JsError> {
        Ok(Level { baked: self.0.build()?, platforms: Vec::new() })
    }
}

/// Baked triangles, and boxes that move.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Level {
    baked: BakedLevel,
    platforms: Vec<Mover>,
}

impl Level {
    fn platform(&mut self, index: usize) -> Result<&mut Mover, JsError> {
        self.platforms.get_mut(index).ok_or_else(|| JsError::new("there is no such platform"))
    }

    pub(crate) fn world(&self) -> surefoot_level::Level<'_> {
        self.baked.level().with_movers(&self.platforms)
    }
}

#[wasm_bindgen]
impl Level {
    /// From the bytes that `surefoot bake --level` writes.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self { baked: BakedLevel::from_bytes(file(bytes)?)?, platforms: Vec::new() })
    }

    /// Says how a platform feels.
    #[wasm_bindgen(js_name = setPlatformSurface)]
    pub fn set_platform_surface(&mut self, platform: usize, surface: &Surface) -> Result<(), JsError> {
        self.platform(platform)?.material = material(surface)?;
        Ok(())
    }

    /// Adds a moving box by its centre and its size, in metres, and gives its number.
    #[wasm_bindgen(js_name = addPlatform)]
    pub fn add_platform(&mut self, x: f32, y: f32, z: f32, width: f32, height: f32, depth: f32) -> usize {
        self.platforms.push(
            Mover::cuboid(ColliderId(self.platforms.len() as u64), [width, height, depth]).at([x, y, z]),
        );
        self.platforms.len() - 1
    }

    /// Moves a platform's centre to where it is after a tick of `seconds`, turned by `yaw` radians about +Y. Call it
    /// on every tick, before the characters step.
    #[wasm_bindgen(js_name = movePlatform)]
    pub fn move_platform(
        &mut self,
        platform: usize,
        x: f32,
        y: f32,
        z: f32,
        yaw: f32,
        seconds: f32,
    ) -> Result<(), JsError> {
        let movement = &mut self.platform(platform)?.movement;
        let up = surefoot::math::Vec3::Y;
        let before = movement.pose;
        let pose = Pose::at([x, y, z]).turned(Rotation::about(up, yaw));
        let [from, to] = [before, pose].map(|pose| pose.rotation * surefoot::math::Vec3::X);
        let rate = if seconds > 0.0 { 1.0 / seconds } else { 0.0 };
        let spin = up * (surefoot::math::signed_angle(from, to, up) * rate);
        *movement = Movement::at(pose).moving((pose.position - before.position) * rate).spinning(spin);
        Ok(())
    }
}
