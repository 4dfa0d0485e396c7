//! The host's allocator, which drivers, crowds and clips use. Nothing else allocates.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ffi::c_void;
use core::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Outcome, SfError, SfStatus, exported};
use crate::memory::{plain, read};

/// Its functions may be called from any thread that calls Surefoot. If `allocate` gives null, the program is aborted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfAllocator {
    pub size: u32,
    pub context: *mut c_void,
    pub allocate:
        Option<unsafe extern "C" fn(context: *mut c_void, bytes: usize, alignment: usize) -> *mut c_void>,
    pub release: Option<
        unsafe extern "C" fn(context: *mut c_void, memory: *mut c_void, bytes: usize, alignment: usize),
    >,
}

plain!(SfAllocator up to release: *const c_void);

struct Host {
    allocator: UnsafeCell<Option<SfAllocator>>,
    /// Once anything has been allocated, the allocator cannot change.
    is_used: AtomicBool,
}

// SAFETY: the cell is written only before its first use, by a call that the header says is to be made alone.
unsafe impl Sync for Host {}

#[global_allocator]
static HOST: Host = Host { allocator: UnsafeCell::new(None), is_used: AtomicBool::new(false) };

// SAFETY: each block goes back to the allocator that gave it, since that cannot change once it has been used.
unsafe impl GlobalAlloc for Host {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.is_used.store(true, Ordering::Relaxed);
        // SAFETY: nothing writes the cell now, and the host's function does as its type says.
        unsafe {
            match *self.allocator.get() {
                Some(SfAllocator { context, allocate: Some(allocate), .. }) => {
                    allocate(context, layout.size(), layout.align()).cast()
                }
                #[cfg(feature = "std")]
                _ => std::alloc::System.alloc(layout),
                #[cfg(not(feature = "std"))]
                _ => core::ptr::null_mut(),
            }
        }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as for `alloc`.
        unsafe {
            match *self.allocator.get() {
                Some(SfAllocator { context, release: Some(release), .. }) => {
                    release(context, memory.cast(), layout.size(), layout.align())
                }
                #[cfg(feature = "std")]
                _ => std::alloc::System.dealloc(memory, layout),
                #[cfg(not(feature = "std"))]
                _ => {}
            }
        }
    }
}

/// Refuses to begin what would have to allocate with nothing to allocate from.
pub(crate) fn require() -> Outcome {
    // SAFETY: only `sf_set_allocator` writes the cell, and no other call runs beside that.
    if cfg!(feature = "std") || unsafe { (*HOST.allocator.get()).is_some() } {
        return Ok(());
    }
    Err(SfStatus::NoAllocator.because("this build has no allocator of its own: call sf_set_allocator first"))
}

/// Sets the allocator for drivers, crowds and clips. Call it before making any, while no other thread is in Surefoot.
/// Without it, a build with `std` uses the system's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_set_allocator(allocator: *const SfAllocator, error: *mut SfError) -> SfStatus {
    exported!(error, {
        let allocator = read(allocator)?;
        if allocator.allocate.is_none() || allocator.release.is_none() {
            return Err(SfStatus::BadPointer.because("an allocator needs both `allocate` and `release`"));
        }
        if HOST.is_used.load(Ordering::Relaxed) {
            return Err(SfStatus::BadValue
                .because("the allocator must be set before any driver, crowd or clips are made"));
        }
        *HOST.allocator.get() = Some(allocator);
        Ok(())
    })
}

#[cfg(not(feature = "std"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
