//! Baked levels with their movers, and baked navmeshes.

use core::ffi::c_void;

use surefoot::math::{Pose, Rotation};
use surefoot::world::{ColliderId, Material, Movement, Tags};
use surefoot_adapter::nav::Mesh;
use surefoot_level::{Level, Mover};

use crate::error::{Outcome, SfError, SfStatus, exported};
use crate::intent::SfVec3;
use crate::memory::{array, get, get_mut, init, opaque, plain, put, read_nth};

/// A surface's tags are any of these together. Bits 16 to 31 are the game's own.
pub const SF_TAG_WALL_RUN: u32 = 1;
pub const SF_TAG_CLIMB: u32 = 2;
pub const SF_TAG_LEDGE: u32 = 4;
pub const SF_TAG_ONE_WAY: u32 = 8;
pub const SF_TAG_WATER: u32 = 16;
pub const SF_TAG_NO_COLLISION: u32 = 32;
pub const SF_TAG_CAMERA_IGNORE: u32 = 64;

const _: () = assert!(
    SF_TAG_WALL_RUN == Tags::WALL_RUN.bits()
        && SF_TAG_CLIMB == Tags::CLIMB.bits()
        && SF_TAG_LEDGE == Tags::LEDGE.bits()
        && SF_TAG_ONE_WAY == Tags::ONE_WAY.bits()
        && SF_TAG_WATER == Tags::WATER.bits()
        && SF_TAG_NO_COLLISION == Tags::NO_COLLISION.bits()
        && SF_TAG_CAMERA_IGNORE == Tags::CAMERA_IGNORE.bits()
);

/// A quaternion. All zeros is no rotation.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// Where a collider is at the end of a tick, and how it has moved in it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfMovement {
    pub position: SfVec3,
    pub rotation: SfQuat,
    pub velocity: SfVec3,
    /// The axis, scaled by radians a second.
    pub spin: SfVec3,
}

impl SfMovement {
    pub(crate) fn get(&self) -> Movement {
        let SfQuat { x, y, z, w } = self.rotation;
        let rotation =
            if [x, y, z, w] == [0.0; 4] { Rotation::IDENTITY } else { Rotation::new([x, y, z, w]) };
        Movement::at(Pose::at(self.position).turned(rotation)).moving(self.velocity).spinning(self.spin)
    }
}

/// How a surface feels. All zeros is plain ground.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfMaterial {
    /// Scales acceleration and deceleration, unless it is zero. Ice is about 0.1.
    pub grip: f32,
    /// Scales the speed, unless it is zero. Mud is about 0.5.
    pub speed_scale: f32,
    /// Of a conveyor or a current.
    pub velocity: SfVec3,
    /// The game's own number.
    pub id: u32,
}

impl SfMaterial {
    pub(crate) fn get(&self) -> Material {
        let or_plain = |scale: f32| if scale == 0.0 { 1.0 } else { scale };
        Material::PLAIN
            .with_grip(or_plain(self.grip))
            .with_speed_scale(or_plain(self.speed_scale))
            .with_velocity(self.velocity)
            .with_id(self.id)
    }
}

/// A box that moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfMover {
    pub size: u32,
    pub tags: u32,
    /// Its name, which no other mover may share, and which must be the same on every peer. Those from 2^63 up are the
    /// level's.
    pub collider: u64,
    /// Its width, height and depth.
    pub dimensions: SfVec3,
    /// Of its centre.
    pub movement: SfMovement,
    pub material: SfMaterial,
}

plain!(SfMover up to material: SfMaterial);

impl SfMover {
    fn checked(&self) -> Outcome<Mover> {
        if self.collider > u64::MAX / 2 {
            return Err(SfStatus::BadValue.because("a mover's collider must be under 2^63"));
        }
        let SfMovement { position, velocity, spin, .. } = self.movement;
        for vector in [position, velocity, spin] {
            vector.finite("a mover's movement")?;
        }
        if self.dimensions.finite("a mover's size")?.min_element() <= 0.0 {
            return Err(SfStatus::BadValue.because("a mover's dimensions must be above zero"));
        }
        let mut mover =
            Mover::cuboid(ColliderId(self.collider), self.dimensions).tagged(Tags::from_bits(self.tags));
        mover.movement = self.movement.get();
        Ok(mover.with_material(self.material.get()))
    }
}

/// A baked level, and the movers in it.
#[repr(C)]
pub struct SfLevel {
    pub size: u32,
    stamp: u32,
    room: [u64; 63],
}

// The caller's bytes last for as long as the level is used, which no Rust lifetime can say.
opaque!(SfLevel holds Level<'static>, stamped b"levl");

/// Checks what `surefoot bake --level` wrote, and uses it where it lies. The bytes must outlast the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_open(
    level: *mut SfLevel,
    bytes: *const u8,
    length: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        init(
            level,
            Level::from_bytes(array(bytes, length, "the bytes")?)
                .map_err(|why| SfStatus::BadBytes.because(why))?,
        )
    })
}

/// The bytes of storage that `sf_level_set_movers` needs for `count` movers.
#[unsafe(no_mangle)]
pub const extern "C" fn sf_mover_storage(count: usize) -> usize {
    count.saturating_mul(size_of::<Mover>()).saturating_add(align_of::<Mover>())
}

/// Gives the level its movers as they are at the end of the coming tick. They are copied into `storage`, which needs no
/// alignment, and which must be left alone until the next such call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_set_movers(
    level: *mut SfLevel,
    movers: *const SfMover,
    count: usize,
    storage: *mut c_void,
    storage_bytes: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let level = get_mut(level)?;
        let needed = sf_mover_storage(count);
        if count > 0 && (storage.is_null() || storage_bytes < needed) {
            return Err(
                SfStatus::NeedsRoom.because(format_args!("{count} movers need {needed} bytes of storage"))
            );
        }
        // All are checked first, since the storage may hold the movers that are in use.
        (0..count).try_for_each(|index| read_nth(movers, index)?.checked().map(drop))?;
        *level = level.with_movers(&[]);
        let first =
            storage.wrapping_byte_add(storage.cast::<u8>().align_offset(align_of::<Mover>())).cast::<Mover>();
        for index in 0..count {
            first.add(index).write(read_nth(movers, index)?.checked()?);
        }
        *level = level.with_movers(array(first, count, "the storage")?);
        Ok(())
    })
}

/// A baked navmesh.
#[repr(C)]
pub struct SfNavmesh {
    pub size: u32,
    stamp: u32,
    room: [u64; 31],
}

opaque!(SfNavmesh holds Mesh<'static>, stamped b"mesh");

/// Checks what `surefoot bake --navmesh` wrote, and uses it where it lies. The bytes must outlast the navmesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_navmesh_open(
    navmesh: *mut SfNavmesh,
    bytes: *const u8,
    length: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        init(
            navmesh,
            Mesh::from_bytes(array(bytes, length, "the bytes")?)
                .map_err(|why| SfStatus::BadBytes.because(why))?,
        )
    })
}

/// Gives the nearest point of the navmesh. It is `SF_STATUS_BAD_VALUE` if there is none within 6 m.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_navmesh_nearest(
    navmesh: *const SfNavmesh,
    point: SfVec3,
    nearest: *mut SfVec3,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let spot = get(navmesh)?.nearest(point.finite("the point")?);
        let spot =
            spot.ok_or_else(|| SfStatus::BadValue.because("the point is over 6 m from the navmesh"))?;
        put(nearest, spot.point.into(), "the nearest point")
    })
}
