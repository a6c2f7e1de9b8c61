//! cuBLAS, the GEMM's yardstick.

use std::ptr;

use anyhow::{Result, ensure};
use cudarc::cublas::sys::cublasOperation_t::{CUBLAS_OP_N, CUBLAS_OP_T};
use cudarc::cublas::{result, sys};
use cudarc::cublaslt::{result as lt_result, sys as lt};
use cute_types::hardware::ElementType;

use super::Problem;
use crate::device::{Buffer, Device};

/// What NVIDIA recommends for Hopper.
const WORKSPACE_BYTES: usize = 32 << 20;
const ALPHA: &f32 = &1.0;
const BETA: &f32 = &0.0;

/// cuBLAS on the device's stream. Its handles and descriptors live until the program ends.
pub struct Cublas<'a> {
    device: &'a Device,
    handle: sys::cublasHandle_t,
    lt_handle: lt::cublasLtHandle_t,
    workspace: Buffer,
}

impl<'a> Cublas<'a> {
    pub fn open(device: &'a Device) -> Result<Self> {
        // SAFETY: loading cuBLAS runs only its initialisers.
        let present = unsafe { sys::is_culib_present() };
        ensure!(
            present,
            "cuBLAS (libcublas) is not on the library path; add its folder to LD_LIBRARY_PATH"
        );
        let (handle, workspace) = (result::create_handle()?, device.filled(WORKSPACE_BYTES, 0)?);
        // SAFETY: the handle is live, and the stream and the workspace outlive its use.
        unsafe {
            result::set_stream(handle, device.stream().cast())?;
            sys::cublasSetWorkspace_v2(handle, workspace.address() as _, WORKSPACE_BYTES)
                .result()?;
        }
        Ok(Self {
            device,
            handle,
            lt_handle: lt_result::create_handle()?,
            workspace,
        })
    }

    /// Queues the product, accumulating in f32. cuBLAS is column-major, so it is asked for `Cᵀ = B·Aᵀ`.
    ///
    /// # Safety
    ///
    /// The addresses are those of the problem's A, B and C.
    pub unsafe fn gemm(&self, problem: Problem, [a, b, c]: [u64; 3]) -> Result<()> {
        let format = match problem.element {
            ElementType::Bf16 => sys::cudaDataType_t::CUDA_R_16BF,
            ElementType::F16 => sys::cudaDataType_t::CUDA_R_16F,
            // SAFETY: the caller's promise.
            _ => return unsafe { self.gemm_e4m3(problem.size, [a, b, c]) },
        };
        let [m, n, k] = problem.size.map(|extent| extent as i32);
        let [alpha, beta] = [ALPHA, BETA].map(|factor| ptr::from_ref(factor).cast());
        #[rustfmt::skip]
        // SAFETY: the caller's promise.
        unsafe {
            result::gemm_ex(
                self.handle, CUBLAS_OP_T, CUBLAS_OP_N, n, m, k,
                alpha, b as _, format, k, a as _, format, k, beta, c as _, format, n,
                sys::cublasComputeType_t::CUBLAS_COMPUTE_32F, sys::cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT,
            )?;
        };
        Ok(())
    }

    /// Only cuBLASLt multiplies fp8. Like our kernel, it is left to sum on the tensor cores alone.
    unsafe fn gemm_e4m3(&self, [m, n, k]: [u32; 3], [a, b, c]: [u64; 3]) -> Result<()> {
        use lt::cublasLtMatmulDescAttributes_t::*;
        use lt::cublasLtMatmulPreferenceAttributes_t::*;
        use lt::cudaDataType_t::*;
        let matrix = |format, rows: u32, columns: u32| {
            lt_result::create_matrix_layout(format, rows.into(), columns.into(), rows.into())
        };
        let (of_a, of_b) = (matrix(CUDA_R_8F_E4M3, k, m)?, matrix(CUDA_R_8F_E4M3, k, n)?);
        let of_c = matrix(CUDA_R_16BF, n, m)?;
        let product =
            lt_result::create_matmul_desc(lt::cublasComputeType_t::CUBLAS_COMPUTE_32F, CUDA_R_32F)?;
        let [alpha, beta] = [ALPHA, BETA].map(|factor| ptr::from_ref(factor).cast());
        #[rustfmt::skip]
        // SAFETY: the caller's promise. Each attribute has its documented size.
        unsafe {
            let set = lt_result::set_matmul_desc_attribute;
            set(product, CUBLASLT_MATMUL_DESC_TRANSA, ptr::from_ref(&CUBLAS_OP_T).cast(), 4)?;
            set(product, CUBLASLT_MATMUL_DESC_FAST_ACCUM, ptr::from_ref(&1_i8).cast(), 1)?;
            let (wishes, room) = (lt_result::create_matmul_pref()?, ptr::from_ref(&WORKSPACE_BYTES).cast());
            lt_result::set_matmul_pref_attribute(wishes, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, room, 8)?;
            let chosen = lt_result::get_matmul_algo_heuristic(self.lt_handle, product, of_b, of_a, of_c, of_c, wishes)?;
            lt_result::matmul(
                self.lt_handle, product, alpha, beta, b as _, of_b, a as _, of_a, c as _, of_c, c as _, of_c,
                &chosen.algo, self.workspace.address() as _, WORKSPACE_BYTES, self.device.stream().cast(),
            )?;
        };
        Ok(())
    }
}
