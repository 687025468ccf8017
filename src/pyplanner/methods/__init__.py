"""The planning methods. Each implements `Method` and knows no domain."""
