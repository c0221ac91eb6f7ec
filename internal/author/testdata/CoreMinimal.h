// Stand-ins for the few Unreal names that a snippet uses. They are not the engine's.
#pragma once
#include <cstdarg>
#include <cstdio>
#include <string>

using int32 = int;
#define TEXT(text) text
#define UE_LOG(category, verbosity, format, ...) std::printf(#category ": " #verbosity ": " format "\n", ##__VA_ARGS__)

struct FString
{
	std::string Text;
	FString(const char* InText) : Text(InText) {}
	const char* operator*() const { return Text.c_str(); }
	__attribute__((format(printf, 1, 2))) static FString Printf(const char* Format, ...)
	{
		char Buffer[256];
		va_list Arguments;
		va_start(Arguments, Format);
		std::vsnprintf(Buffer, sizeof Buffer, Format, Arguments);
		va_end(Arguments);
		return Buffer;
	}
};

inline int32 GConsoleValue = 0;

template <typename T>
struct TAutoConsoleVariable
{
	TAutoConsoleVariable(const char*, T, const char*) {}
	T GetValueOnGameThread() const { return GConsoleValue; }
};

enum ENetMode { NM_ListenServer, NM_Client };

struct UPackage
{
	int32 Instance;
	int32 GetPIEInstanceID() const { return Instance; }
};

struct UWorld
{
	UPackage Package;
	const UPackage* GetPackage() const { return &Package; }
};

struct AActor
{
	FString Name;
	UWorld World;
	FString GetName() const { return Name; }
	const UWorld* GetWorld() const { return &World; }
	ENetMode GetNetMode() const { return World.Package.Instance > 0 ? NM_Client : NM_ListenServer; }
};
