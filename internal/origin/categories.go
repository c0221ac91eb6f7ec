package origin

import "strings"

// engineCategories are the engine's and the editor's, less the leading Log. One that prints only between plays need not be here.
var engineCategories = set(`
	AbilitySystem AbilitySystemComponent Actor ActorComponent ActorFactory AIModule AINavigation AIPerception Analytics Android
	AndroidPermission Animation AnimationCompression AnimBlueprintLog AnimInstance AnimMarkerSync AnimMontage AnimNotify
	ApexDestructibleAssetImport Archive AssetCheck AssetEditorSubsystem AssetManager AssetRegistry AssetReimport AssetTools AsyncCompilation
	Automation AutomationTestingLog AutoReimportManager BehaviorTree Benchmark Blueprint BlueprintDebug BlueprintEditor
	BlueprintEditorCompileResults BlueprintLog BSPOps BuildAndSubmitErrors CameraSystemEditor CEFBrowser Certificate Chaos CharacterMovement
	ChartCreation Chooser Class ClassViewer Cmd CollectionManager Collision CollisionProfile CommonInput CommonUI Compile CompilerResultsLog
	Compression Config ConnectionDrawingPolicy ConsoleManager ConsoleResponse ControlRig Cook CookCommandlet Core CoreRedirects
	CrashReportClient CrashTracker CrowdFollowing CsvProfiler Curl CustomDialog DataTable DebuggerCommands Demo DesktopPlatform Destructible
	DevObjectVersion DirectoryWatcher DistanceField EditorErrors ElectraPlayer Engine EngineAutomationLatentCommand EngineSessionManager
	EnhancedInput Enum EQS Exec Exit ExternalProfiler Fab FabLauncher Factory Fbx FBXImport FeaturePack FileCache FileHelpers FileManager Font
	FUdpSocketBuilder FunctionalTest GameFeatures GameMode GameplayCues GameplayDebug GameplayEffects GameplayMessageSubsystem GameplayTags
	GameplayTasks GameSession GameState Garbage Gauntlet GenericPlatformMisc GeometryCollection GlobalStatus HAL Handshake HealthSnapshot
	HLODBuilder HLODResults HMD HotReload Http ICUInternationalization ImageWrapper Init InstancedStaticMesh IoDispatcher IOS Iris Json
	K2Compiler Kismet Landscape Launch LauncherProfile Level LevelSequenceEditor LevelStreaming LightingResults Linker Linux LiveCoding Load
	LoadErrors LoadingProfiler LoadingScreen Localization LocalizationService Lumen Mac Malloc MapCheck Material MaterialEditor
	MaterialEditorStats MediaAssets MediaUtils Memory MemoryProfiler MeshDescriptionStatic MeshMerging MeshReduction MeshUtilities Messaging
	MetaData MetaSound MetasoundEngine ModuleManager MonitoredProcess MovementComponent MoviePlayer MovieScene Nanite NativeClassHierarchy
	Navigation NavigationDataBuild NavigationPoint Net NetCore NetDormancy NetFastTArray NetPackageMap NetPartialBunch NetPlayerMovement
	NetSerialization NetSubObject NetSyncLoads NetToken NetTraffic NetVersion NetworkingProfiler NetworkPrediction NFORDenoise Niagara
	NvidiaAftermath Obj OcInput OpenImageDenoise Output OutputDevice PackageLocalizationCache PackageName PackageTools PackagingResults
	PacketHandlerLog PakFile Paper2D Particles PathFollowing Paths PCG Physics PhysicsCore PIE PixWinPlugin PlacementMode PlatformFile
	PlayerController PlayerManagement PlayLevel PluginManager PoseSearch PrimitiveComponent ProfilingDebugging ProjectBrowser ProjectileMovement
	Property PropertyNode PushModel Python RayTracing RenderDocPlugin Renderer RendererCore Rep ReplicationGraph RepProperties RepTraffic RHI
	RiderLC RiderLink RigVM RootMotion RuntimeTelemetry SandboxFile SavePackage SceneComponent Script ScriptCore ScriptSerialization
	SelectionDetails Sequencer Serialization Simplygon SkeletalControl SkeletalMesh SkinnedMeshComp SmartObject Sockets SourceControl Spawn
	Spline SSL StackWalk Stall StateTree StaticMesh Stats StreamableManager Streaming StringTable StudioTelemetry StylusInput
	SubsystemCollection SymsLib SynthBenchmark TargetPlatformManager TaskGraph TcpMessaging TedsSettings TextLocalizationManager
	TextLocalizationResource Texture Threading ThreadingWindows TimingProfiler ToolMenus Trace Tracecheck TranslationEditor TurnkeySupport Type
	UATHelper UbaHorde UdpMessaging UIActionRouter UMG UMGEditor UncontrolledChangelists UnrealEdMisc UnrealNames UProjectInfo Usd Viewport
	Virtualization VirtualTexture VirtualTexturing VoiceCapture VoiceDecode VoiceEncode VoiceEngine VRS VSAccessor WebBrowser Windows WinHttp
	WmfMedia World WorldSubsystemInput XGEController ZenServiceInstance`)

// engineFamilies begin the names of further categories, after Log. They are words that a game would hardly choose.
var engineFamilies = strings.Fields(`
	Analytics Audio Automation Chaos Content D3D DerivedData DeviceProfile DLSS EOS Editor Interchange IoStore Iris Metal MovieScene Niagara NNE
	Online OpenGL OpenXR PSO RHI Shader Slate Steam Streamline Substance TextureEncoding TextureFormat UObject Vulkan Windows WorldPartition`)

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

func isEngineCategory(category string) bool {
	name, hasLog := strings.CutPrefix(category, "Log")
	return engineCategories[name] || hasLog && hasAnyPrefix(name, engineFamilies...)
}
