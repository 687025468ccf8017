"""Download SmolVLM-256M and write it as GGUF files and a Modelfile that `ollama create` takes.

Ollama cannot import this architecture from safetensors. Needs `pip install gguf huggingface_hub`.
"""

import argparse
import json
import struct
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

SOURCE = "HuggingFaceTB/SmolVLM-256M-Instruct"
END = "<end_of_utterance>"
MODELFILE = f'''FROM ./text.gguf
FROM ./vision.gguf
TEMPLATE """<|im_start|>{{{{ range .Messages }}}}{{{{ if eq .Role "system" }}}}System\
{{{{ else if eq .Role "user" }}}}User{{{{ else }}}}Assistant{{{{ end }}}}: {{{{ .Content }}}}{END}
{{{{ end }}}}Assistant:"""
PARAMETER stop {END}
'''


def tensors(path):
    """Each tensor of a bfloat16 safetensors file, as float32."""
    data = path.read_bytes()
    (size,) = struct.unpack_from("<Q", data)
    for name, entry in json.loads(data[8 : 8 + size]).items():
        if name != "__metadata__":
            start, end = entry["data_offsets"]
            halves = np.frombuffer(data, "<u2", (end - start) // 2, 8 + size + start)
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def text_writer(folder, config, source):
    writer = gguf.GGUFWriter(folder / "text.gguf", "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    vocabulary = gguf.SpecialVocab(source, load_merges=True)
    vocabulary.chat_template = None
    vocabulary.add_to_gguf(writer)
    return writer


def vision_writer(folder, config):
    writer, vision = gguf.GGUFWriter(folder / "vision.gguf", "clip"), config["vision_config"]
    writer.add_type(gguf.GGUFType.MMPROJ)
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(vision["image_size"])
    # The model's own preprocessor cuts a picture into up to 16 tiles, and each costs seconds.
    writer.add_vision_preproc_image_size(vision["image_size"])
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(vision["layer_norm_eps"])
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    writer.add_vision_use_gelu(True)
    return writer


def interleaved(weights, heads):
    """GGUF's rotary embedding pairs neighbouring rows; Hugging Face's pairs each head's halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    files = ["*.safetensors", "*.json"]
    source = Path(snapshot_download(SOURCE, allow_patterns=files, ignore_patterns="*/*"))
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    language = config["text_config"]
    heads = {"attn_q": language["num_attention_heads"], "attn_k": language["num_key_value_heads"]}
    text, vision = text_writer(folder, language, source), vision_writer(folder, config)
    for name, weights in tensors(source / "model.safetensors"):
        sees = "vision_model" in name or "connector" in name
        architecture = gguf.MODEL_ARCH.MMPROJ if sees else gguf.MODEL_ARCH.LLAMA
        names = gguf.get_tensor_name_map(architecture, language["num_hidden_layers"])
        name = names.get_name(name.replace("text_model.", ""), try_suffixes=(".weight", ".bias"))
        if not sees and (count := heads.get(name.split(".")[-2])):
            weights = interleaved(weights, count)
        exact = weights.ndim != 2 or "position" in name
        kind = gguf.GGMLQuantizationType["F32" if exact else "Q8_0"]
        (vision if sees else text).add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)
    for writer in (text, vision):
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
    (folder / "Modelfile").write_text(MODELFILE, encoding="utf-8")


if __name__ == "__main__":
    main()
