//! The allocator that the kernels want. Each training step frees and allocates hundreds of
//! megabytes, and faulting those pages in again would take a sixth of its time.

pub use mimalloc::MiMalloc as Allocator;

/// `mi_option_purge_delay` in mimalloc.h, which the Rust bindings do not name.
const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;

/// Stops [`Allocator`] from handing freed memory back to the system.
pub fn keep_freed_memory() {
    // SAFETY: this stores one aligned integer, and mimalloc copes with either value at any time.
    unsafe { libmimalloc_sys::mi_option_set(PURGE_DELAY, -1) }
}
