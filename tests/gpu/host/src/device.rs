//! The GPU, through the CUDA driver, which is loaded at run time.

use std::ffi::{CStr, CString, c_void};
use std::mem::transmute;
use std::path::Path;
use std::ptr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use cudarc::driver::{CudaContext, CudaSlice, CudaStream, DevicePtr, result, sys};
use cute_types::IsLayout;
use cute_types::hardware::{TensorMapParameters, TmaCopy};
use cute_types_ptx::tma::TensorMap;
use gpu_kernels::Launch;
use gpu_kernels::hopper::Stacked;

use crate::timing::Timer;

/// A Hopper GPU.
pub struct Device {
    stream: Arc<CudaStream>,
}

/// An allocation in the GPU's memory.
pub struct Buffer(CudaSlice<u8>);

/// A loaded PTX file. It stays loaded until the program ends.
pub struct Module {
    module: sys::CUmodule,
    stream: sys::CUstream,
}

/// A kernel with the shape of its blocks.
pub struct Kernel {
    function: sys::CUfunction,
    stream: sys::CUstream,
    launch: Launch,
    starts_early: bool,
}

/// The GPUs that run some kernels, and the major number of their compute capability.
pub type Generation = (&'static str, i32);

pub const HOPPER: Generation = ("a Hopper GPU (H100 or H200)", 9);
pub const BLACKWELL: Generation = ("a Blackwell GPU (B200 or GB200)", 10);

impl Device {
    /// Opens the first GPU, or says why it will not do.
    pub fn open((gpus, wanted): Generation) -> Result<Self> {
        let need = format!("these kernels need {gpus}");
        // SAFETY: loading NVIDIA's driver library runs only its initialisers.
        let has_driver = unsafe { sys::is_culib_present() };
        ensure!(
            has_driver,
            "{need}, and no NVIDIA driver (libcuda) is installed"
        );
        let context =
            CudaContext::new(0).with_context(|| format!("{need}, and the driver offers none"))?;
        let (major, minor) = context.compute_capability()?;
        ensure!(
            (major, minor) == (wanted, 0),
            "{need}, of compute capability {wanted}.0; the {} has {major}.{minor}. \
             CUDA_VISIBLE_DEVICES selects another GPU",
            context.name()?
        );
        // SAFETY: all work goes to one stream, which orders it.
        unsafe { context.disable_event_tracking() };
        Ok(Self {
            stream: context.new_stream()?,
        })
    }

    pub fn name(&self) -> Result<String> {
        Ok(self.stream.context().name()?)
    }

    pub fn stream(&self) -> sys::CUstream {
        self.stream.cu_stream()
    }

    /// Has the driver load a file of PTX, or of machine code.
    pub fn load(&self, path: &Path) -> Result<Module> {
        let mut image = std::fs::read(path)
            .with_context(|| format!("cannot read {}; tests/gpu/build makes it", path.display()))?;
        image.push(0);
        let mut log = [0u8; 4096];
        let mut options = [
            sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER,
            sys::CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
        ];
        let mut values: [*mut c_void; 2] = [log.as_mut_ptr().cast(), (log.len() - 1) as _];
        let mut module = ptr::null_mut();
        // SAFETY: the image ends in a NUL, and each of the two options has its value.
        let status = unsafe {
            let (options, values) = (options.as_mut_ptr(), values.as_mut_ptr());
            sys::cuModuleLoadDataEx(&mut module, image.as_ptr().cast(), 2, options, values)
        };
        let log = CStr::from_bytes_until_nul(&log)?.to_string_lossy();
        status
            .result()
            .with_context(|| format!("the driver refuses {}: {log}", path.display()))?;
        Ok(Module {
            module,
            stream: self.stream(),
        })
    }

    /// `bytes`, each of which is `value`.
    pub fn filled(&self, bytes: usize, value: u8) -> Result<Buffer> {
        let buffer = Buffer(self.stream.alloc_zeros(bytes.max(1))?);
        // SAFETY: the buffer has that many bytes.
        unsafe { result::memset_d8_async(buffer.address(), value, bytes, self.stream())? };
        Ok(buffer)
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

    /// Has the driver encode a tensor map.
    pub fn tensor_map(&self, map: &TensorMapParameters) -> Result<TensorMap> {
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
        Ok(TensorMap(encoded.opaque))
    }

    /// Records `repeats` calls of `work` as a graph, so that the host's pace does not count. The result
    /// replays it, and gives the seconds that one call takes on the GPU's clock.
    pub fn timer(&self, repeats: u32, work: impl Fn() -> Result<()>) -> Result<Timer<'_>> {
        // A library may allocate in its first call, which a graph must not record.
        work()?;
        let stream = &self.stream;
        let record = |repeats| -> Result<_> {
            stream.begin_capture(sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED)?;
            (0..repeats).try_for_each(|_| work())?;
            let graph = stream.end_capture(sys::CUgraphInstantiate_flags(0))?;
            let graph = graph.context("the graph is empty")?;
            graph.upload()?;
            Ok(graph)
        };
        // The GPU is busy with the lead while the timed graph is queued.
        let (lead, timed) = (record(repeats.div_ceil(8))?, record(repeats)?);
        Ok(Box::new(move || {
            let mark = || stream.record_event(Some(sys::CUevent_flags::CU_EVENT_DEFAULT));
            lead.launch()?;
            let start = mark()?;
            timed.launch()?;
            Ok(f64::from(start.elapsed_ms(&mark()?)?) / 1e3 / f64::from(repeats))
        }))
    }
}

/// The tensor map of `count` row-major matrices, one after the other.
pub fn stacked(copy: &TmaCopy, address: u64, extents: [u32; 3]) -> Result<TensorMapParameters> {
    let [rows, columns, count] = extents.map(i64::from);
    let layout = Stacked::new((rows, columns, count), (columns, 1, rows * columns))?;
    Ok(copy.tensor_map(address, &layout.to_dyn())?)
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
    /// The kernel `name`.
    pub fn kernel(&self, name: &str, launch: Launch) -> Result<Kernel> {
        let shared_bytes = launch.shared_bytes;
        use sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES as SHARED;
        // SAFETY: modules are never unloaded, so both handles are live.
        unsafe {
            let function = result::module::get_function(self.module, CString::new(name)?)
                .with_context(|| format!("no kernel is named {name}"))?;
            result::function::set_function_attribute(function, SHARED, shared_bytes.try_into()?)
                .with_context(|| {
                    format!("{name} cannot have {shared_bytes} bytes of shared memory")
                })?;
            Ok(Kernel {
                function,
                stream: self.stream,
                launch,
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

    /// The fewest clusters that take no more rounds for `jobs` than all that the GPU runs at once.
    pub fn clusters_for(&self, jobs: u32) -> Result<u32> {
        Ok(jobs.div_ceil(jobs.div_ceil(self.resident_clusters()?)))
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
        cluster.value.clusterDim.x = self.launch.cluster;
        cluster.value.clusterDim.y = 1;
        cluster.value.clusterDim.z = 1;
        overlap.id =
            sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
        overlap.value.programmaticStreamSerializationAllowed = self.starts_early.into();
        let config = sys::CUlaunchConfig {
            gridDimX: clusters * self.launch.cluster,
            gridDimY: 1,
            gridDimZ: 1,
            blockDimX: self.launch.threads,
            blockDimY: 1,
            blockDimZ: 1,
            sharedMemBytes: self.launch.shared_bytes,
            hStream: self.stream,
            attrs: attributes.as_mut_ptr(),
            numAttrs: 2,
        };
        Ok(call(&config).result()?)
    }
}
