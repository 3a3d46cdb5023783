#pragma once

// A device is one of these, or its number in EGL's list.
enum { SP_DEVICE_DEFAULT = -1, SP_DEVICE_SOFTWARE = -2, SP_DEVICE_GPU = -3 };
