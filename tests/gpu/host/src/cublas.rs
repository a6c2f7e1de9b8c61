//! cuBLAS, the GEMM's yardstick.

use anyhow::{Result, ensure};
use cudarc::cublas::sys::cublasOperation_t::{CUBLAS_OP_N, CUBLAS_OP_T};
use cudarc::cublas::sys::cudaDataType_t::CUDA_R_16BF;
use cudarc::cublas::{result, sys};

use crate::device::Buffer;

/// A cuBLAS handle on the default stream. It lives until the program ends.
pub struct Cublas(sys::cublasHandle_t);

impl Cublas {
    pub fn open() -> Result<Self> {
        // SAFETY: loading cuBLAS runs only its initialisers.
        let present = unsafe { sys::is_culib_present() };
        ensure!(
            present,
            "cuBLAS (libcublas) is not on the library path; add its folder to LD_LIBRARY_PATH"
        );
        Ok(Self(result::create_handle()?))
    }

    /// Queues `C = A·Bᵀ` on row-major bf16 matrices, accumulating in f32.
    ///
    /// # Safety
    ///
    /// The buffers hold `m·k`, `n·k` and `m·n` elements.
    pub unsafe fn gemm(
        &self,
        [m, n, k]: [u32; 3],
        a: &Buffer,
        b: &Buffer,
        c: &Buffer,
    ) -> Result<()> {
        let (m, n, k) = (m.try_into()?, n.try_into()?, k.try_into()?);
        let (alpha, beta) = (1f32, 0f32);
        // SAFETY: the caller's promise. cuBLAS is column-major, so it is asked for Cᵀ = B·Aᵀ.
        unsafe {
            result::gemm_ex(
                self.0,
                CUBLAS_OP_T,
                CUBLAS_OP_N,
                n,
                m,
                k,
                (&raw const alpha).cast(),
                b.address() as _,
                CUDA_R_16BF,
                k,
                a.address() as _,
                CUDA_R_16BF,
                k,
                (&raw const beta).cast(),
                c.address() as _,
                CUDA_R_16BF,
                n,
                sys::cublasComputeType_t::CUBLAS_COMPUTE_32F,
                sys::cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT,
            )?;
        }
        Ok(())
    }
}
