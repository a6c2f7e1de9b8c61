//! The GPU, through the CUDA driver, which is loaded at run time.

use std::ffi::{CStr, CString, c_void};
use std::mem::transmute;
use std::path::Path;
use std::ptr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use cudarc::driver::{CudaContext, CudaSlice, CudaStream, DevicePtr, result, sys};
use cute_types_core::hardware::TensorMapParameters;

/// The hardware's own limit on a thread's registers.
pub const ANY_REGISTERS: u32 = 255;

/// A Hopper GPU.
pub struct Device {
    stream: Arc<CudaStream>,
}

/// An allocation in the GPU's memory.
pub struct Buffer(CudaSlice<u8>);

/// A loaded PTX file. It stays loaded until the program ends.
pub struct Module(sys::CUmodule);

/// A kernel with the shape of its blocks.
pub struct Kernel {
    function: sys::CUfunction,
    threads: u32,
    shared_bytes: u32,
    cluster: u32,
    starts_early: bool,
}

impl Device {
    /// Opens the first GPU, or says why it will not do.
    pub fn open() -> Result<Self> {
        const NEED: &str = "these kernels need a Hopper GPU (H100 or H200)";
        // SAFETY: loading NVIDIA's driver library runs only its initialisers.
        let has_driver = unsafe { sys::is_culib_present() };
        ensure!(
            has_driver,
            "{NEED}, and no NVIDIA driver (libcuda) is installed"
        );
        let context =
            CudaContext::new(0).with_context(|| format!("{NEED}, and the driver offers none"))?;
        let (major, minor) = context.compute_capability()?;
        ensure!(
            (major, minor) == (9, 0),
            "{NEED}, of compute capability 9.0; the {} has {major}.{minor}. \
             CUDA_VISIBLE_DEVICES selects another GPU",
            context.name()?
        );
        Ok(Self {
            stream: context.default_stream(),
        })
    }

    pub fn name(&self) -> Result<String> {
        Ok(self.stream.context().name()?)
    }

    /// Has the driver assemble a PTX file, with at most `registers` for each thread.
    pub fn load(&self, path: &Path, registers: u32) -> Result<Module> {
        let ptx = std::fs::read(path)
            .with_context(|| format!("cannot read {}; tests/gpu/build makes it", path.display()))?;
        let ptx = CString::new(ptx)?;
        let mut log = [0u8; 4096];
        let mut options = [
            sys::CUjit_option::CU_JIT_MAX_REGISTERS,
            sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER,
            sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
        ];
        let mut values: [*mut c_void; 3] = [
            registers as _,
            log.as_mut_ptr().cast(),
            (log.len() - 1) as _,
        ];
        let mut module = ptr::null_mut();
        // SAFETY: the text ends in a NUL, and each of the three options has its value.
        let status = unsafe {
            let (options, values) = (options.as_mut_ptr(), values.as_mut_ptr());
            sys::cuModuleLoadDataEx(&mut module, ptx.as_ptr().cast(), 3, options, values)
        };
        let log = CStr::from_bytes_until_nul(&log)?.to_string_lossy();
        status
            .result()
            .with_context(|| format!("the driver refuses {}: {log}", path.display()))?;
        Ok(Module(module))
    }

    pub fn upload<T: Pod>(&self, data: &[T]) -> Result<Buffer> {
        // The driver has no empty allocations.
        let bytes = if data.is_empty() {
            &[0]
        } else {
            bytemuck::cast_slice::<T, u8>(data)
        };
        Ok(Buffer(self.stream.clone_htod(bytes)?))
    }

    /// Has the driver encode a tensor map, and puts it in the GPU's memory.
    pub fn tensor_map(&self, map: &TensorMapParameters) -> Result<Buffer> {
        let mut encoded = sys::CUtensorMap { opaque: [0; 16] };
        // SAFETY: each array has an entry for each dimension, as the driver wants. The library
        // numbers the three enums as the driver does, and these bindings have all its values.
        let status = unsafe {
            sys::cuTensorMapEncodeTiled(
                &mut encoded,
                transmute::<u32, sys::CUtensorMapDataType>(map.data_type()),
                map.rank(),
                map.global_address() as _,
                map.global_dim().as_ptr(),
                map.global_strides().as_ptr(),
                map.box_dim().as_ptr(),
                map.element_strides().as_ptr(),
                transmute::<u32, sys::CUtensorMapInterleave>(map.interleave()),
                transmute::<u32, sys::CUtensorMapSwizzle>(map.swizzle()),
                sys::CUtensorMapL2promotion::CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
                sys::CUtensorMapFloatOOBfill::CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
            )
        };
        status
            .result()
            .with_context(|| format!("the driver refuses {map:?}"))?;
        self.upload(&encoded.opaque)
    }

    /// The mean time of `repeats` calls of `work`, in seconds on the GPU's clock.
    pub fn time(&self, repeats: u32, work: &dyn Fn() -> Result<()>) -> Result<f64> {
        let mark = || {
            self.stream
                .record_event(Some(sys::CUevent_flags::CU_EVENT_DEFAULT))
        };
        // The GPU is busy with this call while the timed ones are queued.
        work()?;
        let start = mark()?;
        (0..repeats).try_for_each(|_| work())?;
        Ok(f64::from(start.elapsed_ms(&mark()?)?) / 1e3 / f64::from(repeats))
    }
}

impl Buffer {
    pub fn address(&self) -> u64 {
        self.0.device_ptr(self.0.stream()).0
    }

    /// Waits for the kernels launched so far, and returns the contents.
    pub fn download<T: Pod>(&self) -> Result<Vec<T>> {
        let mut data = vec![T::zeroed(); self.0.len() / size_of::<T>()];
        let stream = self.0.stream();
        stream.memcpy_dtoh(&self.0, bytemuck::cast_slice_mut::<T, u8>(&mut data))?;
        stream.synchronize()?;
        Ok(data)
    }
}

impl Module {
    /// The kernel `name`, to be run in clusters of `cluster` blocks of `threads` threads.
    pub fn kernel(
        &self,
        name: &str,
        threads: u32,
        shared_bytes: u32,
        cluster: u32,
    ) -> Result<Kernel> {
        use sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES as SHARED;
        // SAFETY: modules are never unloaded, so both handles are live.
        unsafe {
            let function = result::module::get_function(self.0, CString::new(name)?)
                .with_context(|| format!("no kernel is named {name}"))?;
            result::function::set_function_attribute(function, SHARED, shared_bytes.try_into()?)
                .with_context(|| {
                    format!("{name} cannot have {shared_bytes} bytes of shared memory")
                })?;
            Ok(Kernel {
                function,
                threads,
                shared_bytes,
                cluster,
                starts_early: false,
            })
        }
    }
}

impl Kernel {
    /// Lets the kernel start before the previous one ends. It must wait for that one itself.
    pub fn starting_early(self) -> Self {
        Self {
            starts_early: true,
            ..self
        }
    }

    /// How many clusters the GPU runs at once.
    pub fn resident_clusters(&self) -> Result<u32> {
        let mut clusters = 0;
        // SAFETY: the function is live and the configuration is complete.
        self.configured(1, |config| unsafe {
            sys::cuOccupancyMaxActiveClusters(&mut clusters, self.function, config)
        })?;
        Ok(clusters.try_into()?)
    }

    /// Queues the kernel on `clusters` clusters.
    ///
    /// # Safety
    ///
    /// The kernel takes one parameter of type `T`, and `argument` meets its preconditions.
    pub unsafe fn launch<T>(&self, clusters: u32, argument: &T) -> Result<()> {
        let mut parameters = [ptr::from_ref(argument).cast_mut().cast()];
        // SAFETY: the caller's promise; the driver only reads the parameter.
        self.configured(clusters, |config| unsafe {
            sys::cuLaunchKernelEx(
                config,
                self.function,
                parameters.as_mut_ptr(),
                ptr::null_mut(),
            )
        })
    }

    fn configured(
        &self,
        clusters: u32,
        call: impl FnOnce(&sys::CUlaunchConfig) -> sys::CUresult,
    ) -> Result<()> {
        // SAFETY: all zeros is the attribute that the driver ignores.
        let mut attributes: [sys::CUlaunchAttribute; 2] = unsafe { std::mem::zeroed() };
        let [cluster, overlap] = &mut attributes;
        cluster.id = sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
        cluster.value.clusterDim.x = self.cluster;
        cluster.value.clusterDim.y = 1;
        cluster.value.clusterDim.z = 1;
        overlap.id =
            sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
        overlap.value.programmaticStreamSerializationAllowed = self.starts_early.into();
        let config = sys::CUlaunchConfig {
            gridDimX: clusters * self.cluster,
            gridDimY: 1,
            gridDimZ: 1,
            blockDimX: self.threads,
            blockDimY: 1,
            blockDimZ: 1,
            sharedMemBytes: self.shared_bytes,
            hStream: ptr::null_mut(),
            attrs: attributes.as_mut_ptr(),
            numAttrs: 2,
        };
        Ok(call(&config).result()?)
    }
}
